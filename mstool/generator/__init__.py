"""The search for a board that passes the filters, by redealing or by repair."""
