// Plays games out from a position, to measure what each of some guesses is worth. `playouts.py` calls it.
//
// It only labels the examples that `best` is fitted to, and is compiled because the fit needs millions of
// games. Its player is a plain one: 50/50s first, one reveal ahead, and an exact search at the end.
// No game is lost. A guess multiplies the game's value by its safety, and if it would hit a mine, the hidden
// mines are dealt again. Cells are indexed as in `mstool.core.shape`, plus MARGIN.

#include <algorithm>
#include <array>
#include <bit>
#include <bitset>
#include <cstdint>
#include <numeric>
#include <random>
#include <unordered_map>
#include <vector>

using std::popcount, std::vector;

constexpr int MARGIN = 64, CELLS = 640;  // room for an expert board, and two rows beyond each end
constexpr int MOST_LAYOUTS = 150;        // for the exact search
constexpr int MOST_RATED = 6;
constexpr double SAFE_ENOUGH = 0.9;  // of the highest safety

using Hash = uint64_t;
using Layout = std::bitset<CELLS>;

static std::array<int, 8> steps;  // to a cell's neighbours; steps[7 - i] is the opposite of steps[i]
static int stride;
static std::mt19937_64 random_bits;

static Hash mix(Hash value) {  // the SplitMix64 finaliser
    value = (value ^ value >> 30) * 0xbf58476d1ce4e5b9;
    value = (value ^ value >> 27) * 0x94d049bb133111eb;
    return value ^ value >> 31;
}

static double uniform() { return (random_bits() >> 11) * 0x1p-53; }

static double choose(int cells, int mines) {
    static const auto pascal = [] {
        vector<vector<double>> rows(CELLS, vector<double>(CELLS));
        for (int n = 0; n < CELLS; n++)
            for (int k = 0; k <= n; k++) rows[n][k] = k ? rows[n - 1][k - 1] + rows[n - 1][k] : 1;
        return rows;
    }();
    return mines < 0 || mines > cells ? 0 : pascal[cells][mines];
}

struct CellSet {
    std::array<uint64_t, CELLS / 64> words{};

    bool has(int cell) const { return words[cell >> 6] >> (cell & 63) & 1; }
    void add(int cell) { words[cell >> 6] |= 1ull << (cell & 63); }
    void remove(int cell) { words[cell >> 6] &= ~(1ull << (cell & 63)); }
    void each(auto visit) const {
        for (size_t word = 0; word < words.size(); word++)
            for (uint64_t bits = words[word]; bits; bits &= bits - 1) visit(word * 64 + std::countr_zero(bits));
    }
};

// ---- What the player knows, and the rules of one and two clues

struct Board {
    CellSet unknown, clues;             // only the clues that touch an unknown cell
    std::array<uint8_t, CELLS> near{};  // a bit for each step that leads to an unknown cell
    std::array<int8_t, CELLS> need{};
    int cells_left = 0, mines_left = 0;
    bool impossible = false;

    void each_near(int cell, auto visit) const {
        for (unsigned bits = near[cell]; bits; bits &= bits - 1) visit(cell + steps[std::countr_zero(bits)]);
    }
    Hash clue_hash(int clue) const { return mix(clue << 16 | near[clue] << 8 | need[clue]); }

    void decide(int cell, bool mine) {
        unknown.remove(cell), cells_left--, mines_left -= mine;
        for (int i = 0; i < 8; i++) {
            int other = cell + steps[i];
            near[other] &= ~(128 >> i);
            if (clues.has(other)) set_need(other, need[other] - mine);
        }
    }
    void set_need(int clue, int mines) {
        need[clue] = mines;
        impossible |= mines < 0 || mines > popcount(near[clue]);
        near[clue] ? clues.add(clue) : clues.remove(clue);
    }
    // Act on a proof: flag the cell or open it.
    void settle(int cell, const Layout& layout) {
        if (!unknown.has(cell)) return;
        decide(cell, layout[cell]);
        if (layout[cell]) return;
        int mines = 0;
        each_near(cell, [&](int other) { mines += layout[other]; });
        set_need(cell, mines);
    }
    void apply_rules(const Layout& layout) {
        for (int before = -1; before != cells_left;) {
            before = cells_left;
            clues.each([&](int clue) {
                if (!need[clue] || need[clue] == popcount(near[clue]))
                    each_near(clue, [&](int cell) { settle(cell, layout); });
            });
            if (before == cells_left) clues.each([&](int clue) { apply_pairs(clue, layout); });
        }
    }
    // A clue's unknown neighbours in an 8 x 8 window, whose middle is at bit 27.
    uint64_t window(int clue, int shift) const {
        uint64_t bits = near[clue];
        return ((bits & 7) | (bits & 8) << 5 | (bits & 16) << 6 | (bits & 224) << 11) << (18 + shift);
    }
    void apply_pairs(int clue, const Layout& layout) {
        for (int down = 0; down <= 2; down++)
            for (int across = down ? -2 : 1; across <= 2; across++) {
                int other = clue + down * stride + across;
                if (!clues.has(other)) continue;
                uint64_t own = window(clue, 0), others = window(other, down * 8 + across);
                int more = need[clue] - need[other];
                if (more != popcount(own & ~others) && -more != popcount(others & ~own)) continue;
                for (uint64_t bits = own ^ others; bits; bits &= bits - 1) {
                    int bit = std::countr_zero(bits);
                    settle(clue + (bit / 8 - 3) * stride + bit % 8 - 3, layout);
                }
            }
    }
};

// ---- Exact odds

// A component's layouts as paths. A node stands for the needs of the half-decided clues and the mines so far.
struct Diagram {
    struct Edge { int source, target; short box, held; float ways; };
    vector<vector<int>> boxes;
    vector<Edge> edges;
    vector<double> paths{1};  // that lead to each node
    vector<int> ends;         // the last node for each number of mines from `fewest` up, or -1
    int fewest = 0, size = 0;

    double layouts(int excess) const { return ends[excess] < 0 ? 0 : paths[ends[excess]]; }

    Diagram(const Board& board, const vector<int>& clues) {
        using State = unsigned __int128;  // the mines in 8 bits, and 4 bits for each half-decided clue
        std::array<int8_t, CELLS> left, slot;
        for (int clue : clues) left[clue] = popcount(board.near[clue]), slot[clue] = -1;
        vector<State> states{0}, reached;
        vector<int> touching;
        unsigned slots_in_use = 3;
        int first = 0;
        find_boxes(board, clues);
        for (size_t depth = 0; depth < boxes.size(); depth++) {
            int cells = boxes[depth].size(), next = paths.size();
            State begun = 0, per_mine = -1;
            touching.clear(), reached.clear();
            for (int step : steps)
                if (int clue = boxes[depth][0] + step; board.clues.has(clue)) {
                    if (slot[clue] < 0) {
                        slot[clue] = std::countr_one(slots_in_use), slots_in_use |= 1u << slot[clue];
                        begun += State(board.need[clue]) << 4 * slot[clue];
                    }
                    per_mine += State(1) << 4 * slot[clue];
                    left[clue] -= cells, touching.push_back(clue);
                }
            for (size_t source = 0; source < states.size(); source++) {
                State state = states[source] + begun;
                int low = 0, high = cells;
                for (int clue : touching) {
                    int need = state >> 4 * slot[clue] & 15;
                    low = std::max(low, need - left[clue]), high = std::min(high, need);
                }
                for (int held = low; held <= high; held++) {
                    State after = state - held * per_mine;
                    size_t target = std::find(reached.begin(), reached.end(), after) - reached.begin();
                    if (target == reached.size()) reached.push_back(after), paths.push_back(0);
                    float ways = choose(cells, held);
                    edges.push_back({int(first + source), int(next + target), short(depth), short(held), ways});
                    paths[next + target] += paths[first + source] * ways;
                }
            }
            for (int clue : touching)
                if (!left[clue]) slots_in_use ^= 1u << slot[clue];
            states.swap(reached), first = next, size += cells;
        }
        if (states.empty()) return;
        fewest = std::ranges::min(states);
        ends.assign(int(std::ranges::max(states)) - fewest + 1, -1);
        for (size_t node = 0; node < states.size(); node++) ends[int(states[node]) - fewest] = first + node;
    }

    // Always finishing the half-decided clue with the fewest cells left keeps the diagram narrow.
    void find_boxes(const Board& board, const vector<int>& clues) {
        std::array<int8_t, CELLS> left;
        for (int clue : clues) left[clue] = popcount(board.near[clue]);
        CellSet placed, seen;
        vector<int> begun{clues[0]};
        seen.add(clues[0]);
        while (!begun.empty()) {
            std::array<Hash, 8> keys;
            size_t first = boxes.size();
            board.each_near(std::ranges::min(begun, {}, [&](int clue) { return left[clue]; }), [&](int cell) {
                if (placed.has(cell)) return;
                placed.add(cell);
                Hash key = 0;
                for (int step : steps)
                    if (int clue = cell + step; board.clues.has(clue)) {
                        key += mix(clue), left[clue]--;
                        if (!seen.has(clue)) seen.add(clue), begun.push_back(clue);
                    }
                size_t box = std::find(keys.data(), keys.data() + boxes.size() - first, key) - keys.data();
                if (first + box == boxes.size()) boxes.emplace_back(), keys[box] = key;
                boxes[first + box].push_back(cell);
            });
            std::erase_if(begun, [&](int clue) { return !left[clue]; });
        }
    }
};

static std::unordered_map<Hash, Diagram> diagrams;

// Add or take away mines at random, until these cells hold so many.
static void fill(vector<int> cells, int mines, Layout& layout) {
    for (int cell : cells) mines -= layout[cell];
    for (size_t i = 0; mines; i++) {
        std::swap(cells[i], cells[i + random_bits() % (cells.size() - i)]);
        if (layout[cells[i]] != (mines > 0)) layout.flip(cells[i]), mines += mines > 0 ? -1 : 1;
    }
}

struct Odds {
    vector<const Diagram*> components;
    CellSet interior;
    int inside, spare;
    vector<vector<double>> rest;  // [i][excess so far]: the ways to fill components i and up, and the interior
    double layouts = 0;
    Hash hash = 0;

    explicit Odds(const Board& board) : interior(board.unknown), inside(board.cells_left), spare(board.mines_left) {
        if (board.impossible) return;
        CellSet waiting = board.clues;
        static vector<int> clues;
        int most = 0;
        board.clues.each([&](int first) {
            if (!waiting.has(first)) return;
            waiting.remove(first), clues.assign(1, first);
            Hash key = 0;
            for (size_t done = 0; done < clues.size(); done++) {
                key += board.clue_hash(clues[done]);
                board.each_near(clues[done], [&](int cell) {
                    if (!interior.has(cell)) return;
                    interior.remove(cell);
                    for (int step : steps)
                        if (waiting.has(cell + step)) waiting.remove(cell + step), clues.push_back(cell + step);
                });
            }
            const Diagram& diagram = diagrams.try_emplace(key, board, clues).first->second;
            components.push_back(&diagram);
            inside -= diagram.size, spare -= diagram.fewest, most += diagram.ends.size() - 1, hash += key;
        });
        for (auto component : components)
            if (component->ends.empty()) return;
        rest.resize(components.size() + 1);
        for (int excess = 0; excess <= most; excess++) rest.back().push_back(choose(inside, spare - excess));
        for (int i = components.size() - 1; i >= 0; i--) {
            rest[i].resize(rest[i + 1].size() - components[i]->ends.size() + 1);
            for (size_t own = 0; own < components[i]->ends.size(); own++)
                for (size_t excess = 0; excess < rest[i].size(); excess++)
                    rest[i][excess] += components[i]->layouts(own) * rest[i + 1][excess + own];
        }
        layouts = rest[0][0];
    }

    // Visit each box with its risk, and return the interior's.
    double risks(auto visit) const {
        static vector<double> before, reached, after, mined;
        before.assign(1, 1 / layouts);
        for (size_t i = 0; i < components.size(); i++) {
            const Diagram& diagram = *components[i];
            after.assign(diagram.paths.size(), 0), mined.assign(diagram.boxes.size(), 0);
            reached.assign(before.size() + diagram.ends.size() - 1, 0);
            for (size_t own = 0; own < diagram.ends.size(); own++)
                for (size_t excess = 0; excess < before.size() && diagram.ends[own] >= 0; excess++) {
                    after[diagram.ends[own]] += before[excess] * rest[i + 1][excess + own];
                    reached[excess + own] += before[excess] * diagram.layouts(own);
                }
            for (auto edge = diagram.edges.rbegin(); edge != diagram.edges.rend(); edge++) {
                double onward = edge->ways * after[edge->target];
                after[edge->source] += onward;
                mined[edge->box] += diagram.paths[edge->source] * onward * edge->held;
            }
            for (size_t box = 0; box < mined.size(); box++)
                visit(diagram.boxes[box], mined[box] / diagram.boxes[box].size());
            before.swap(reached);
        }
        double mines = 0;
        for (int excess = 0; excess < int(before.size()); excess++)
            mines += before[excess] * rest.back()[excess] * (spare - excess);
        return inside ? mines / inside : 0.5;
    }

    // Turn `layout` into a random one that fits, changing little. It must be uniformly random already in the
    // interior and in the components `kept`, so what it has there can stay if the number of mines is right.
    void deal(Layout& layout, const vector<const Diagram*>& kept) const {
        int excess = 0;
        for (size_t i = 0; i < components.size(); i++) {
            const Diagram& diagram = *components[i];
            int own = 0, had = -diagram.fewest;
            double draw = uniform() * rest[i][excess];
            while ((draw -= diagram.layouts(own) * rest[i + 1][excess + own]) >= 0) own++;
            excess += own;
            for (auto& box : diagram.boxes)
                for (int cell : box) had += layout[cell];
            if (had == own && std::ranges::count(kept, &diagram)) continue;
            int node = diagram.ends[own];
            draw = uniform() * diagram.paths[node];
            for (auto edge = diagram.edges.rbegin(); node; edge++)
                if (edge->target == node && (draw -= diagram.paths[edge->source] * edge->ways) < 0) {
                    for (int cell : diagram.boxes[edge->box]) layout[cell] = false;
                    fill(diagram.boxes[edge->box], edge->held, layout);
                    node = edge->source, draw = uniform() * diagram.paths[node];
                }
        }
        vector<int> cells;
        interior.each([&](int cell) { cells.push_back(cell); });
        fill(cells, spare - excess, layout);
    }
};

// ---- The exact search, in which a layout has a bit for each unknown cell

struct Endgame {
    vector<int> cells;
    vector<uint64_t> neighbours, layouts;
    std::unordered_map<Hash, int> solved;

    explicit Endgame(Board board) {
        Odds odds(board);
        for (auto component : odds.components)
            for (auto& box : component->boxes) cells.insert(cells.end(), box.begin(), box.end());
        odds.interior.each([&](int cell) { cells.push_back(cell); });
        for (int cell : cells) {
            uint64_t bits = 0;
            board.each_near(cell, [&](int other) { bits |= 1ull << (std::ranges::find(cells, other) - cells.begin()); });
            neighbours.push_back(bits);
        }
        list_layouts(board, 0, 0);
    }
    void list_layouts(const Board& board, size_t place, uint64_t mines) {
        if (board.impossible || board.mines_left < 0 || board.mines_left > board.cells_left) return;
        if (place == cells.size()) return layouts.push_back(mines);
        for (uint64_t mine : {0, 1}) {
            Board next = board;
            next.decide(cells[place], mine);
            list_layouts(next, place + 1, mines | mine << place);
        }
    }
    // How many of these layouts perfect play wins.
    int wins(const vector<uint64_t>& state) {
        if (state.size() < 2) return state.size();
        Hash key = 0;
        uint64_t always = -1;
        for (uint64_t layout : state) key += mix(layout + 1), always &= layout;
        if (auto found = solved.find(key); found != solved.end()) return found->second;
        vector<std::pair<int, int>> moves;  // the layouts that survive, and the cell
        for (size_t place = 0; place < cells.size(); place++) {
            if (always >> place & 1) continue;
            int survivors = 0;
            unsigned numbers = 0;
            for (uint64_t layout : state)
                if (!(layout >> place & 1)) survivors++, numbers |= 1 << popcount(layout & neighbours[place]);
            if (popcount(numbers) < 2) continue;
            if (survivors == int(state.size())) {
                moves.assign(1, {survivors, place});
                break;
            }
            moves.emplace_back(survivors, place);
        }
        std::ranges::sort(moves, std::greater());
        int best = 1;
        for (auto [bound, place] : moves) {
            if (bound <= best) break;
            std::array<vector<uint64_t>, 9> showing;
            for (uint64_t layout : state)
                if (!(layout >> place & 1)) showing[popcount(layout & neighbours[place])].push_back(layout);
            for (auto& part : showing)
                if (bound > best) bound -= part.size() - wins(part);
            best = std::max(best, bound);
        }
        return solved[key] = best;
    }
};

// ---- The player

using Chances = std::array<double, CELLS>;
using Costs = std::array<double, 9>;  // for each number, how much riskier than usual it makes the next move

struct Guess { int cell = 0; Costs costs{}; };

// Add up the chances of 50/50s of two neighbours. Return a cell that is a mine only in one, or 0.
static int find_fifty_fifties(const Board& board, const Odds& odds, const Chances& risk, Chances& influence) {
    int unavoidable = 0;
    for (auto [along, across] : {std::pair{1, stride}, {stride, 1}})
        board.unknown.each([&](int cell) {
            int other = cell + along, witnesses[6], count = 0;
            if (unavoidable || !board.unknown.has(other)) return;
            for (int end : {cell - along, other + along})
                for (int witness : {end - across, end, end + across}) {
                    if (board.clues.has(witness)) return;
                    if (board.unknown.has(witness)) witnesses[count++] = witness;
                }
            if (count > 2 || (count == 2 && odds.interior.has(cell) && odds.interior.has(other))) return;
            Board supposed = board;
            supposed.decide(cell, true), supposed.decide(other, false);
            for (int i = 0; i < count; i++) supposed.decide(witnesses[i], true);
            double chance = Odds(supposed).layouts / odds.layouts;
            for (int i = 0; i < count; i++) influence[witnesses[i]] = std::max(influence[witnesses[i]], chance);
            for (int each : {cell, other}) {
                influence[each] = std::max(influence[each], chance);
                if (chance > risk[each] * (1 - 1e-9)) unavoidable = each;
            }
        });
    return unavoidable;
}

// A cell's safety less the risk of the next move, or something up to `floor`. A dead cell scores little.
static double look_ahead(const Board& board, const Odds& odds, int cell, double safety, double floor, Costs& costs) {
    Board opened = board;
    opened.decide(cell, false);
    double score = safety;
    double unseen = safety;
    for (int number = 0; unseen > 1e-9 && score > floor; number++) {
        opened.set_need(cell, number);
        Odds then(opened);
        double chance = then.layouts / odds.layouts, lowest = 0.5, second = 0.5;
        if (chance > safety - 1e-9) return safety / 10;
        if (!chance) continue;
        auto note = [&](int cells, double risk) {
            for (int i = 0; i < std::min(cells, 2); i++)
                second = std::min(second, std::max(lowest, risk)), lowest = std::min(lowest, risk);
        };
        note(then.inside, then.risks([&](auto& box, double risk) { note(box.size(), risk); }));
        costs[number] = lowest ? 0.02 + 0.6 * lowest + 0.4 * second : 0.15 * second;
        score -= chance * costs[number], unseen -= chance;
    }
    for (double& cost : costs) cost -= 1 - score / safety;
    return score;
}

static Guess choose_guess(const Board& board, const Odds& odds, const Chances& risk) {
    Chances influence{};
    if (int cell = find_fifty_fifties(board, odds, risk, influence)) return {cell};
    vector<std::pair<double, int>> contenders, inside;
    auto ceiling = [&](int cell) { return 1 - risk[cell] + 0.65 * influence[cell]; };
    board.unknown.each([&](int cell) {
        double vagueness = 0;
        board.each_near(cell, [&](int other) { vagueness += odds.interior.has(other) ? 1 : 0.15; });
        if (odds.interior.has(cell)) inside.emplace_back(vagueness - 20 * influence[cell], cell);
        else contenders.emplace_back(0.004 * vagueness - ceiling(cell), cell);
    });
    std::ranges::sort(contenders), std::ranges::sort(inside);
    Guess best;
    int rated = 0;
    double top = 0, highest = 0;
    auto rate = [&](int cell) {
        if (ceiling(cell) <= std::max(top, SAFE_ENOUGH * highest)) return;
        double bonus = 0.65 * influence[cell];
        Guess guess{cell};
        double score = bonus + look_ahead(board, odds, cell, 1 - risk[cell], top - bonus, guess.costs);
        if (score > 0.4) rated++, highest = std::max(highest, 1 - risk[cell]);
        if (score > top) top = score, best = guess;
    };
    for (auto [_, cell] : contenders)
        if (rated < MOST_RATED) rate(cell);
    for (size_t i = 0; i < inside.size() && i < 3; i++) rate(inside[i].second);
    return best;
}

struct Player {
    std::unordered_map<Hash, double> endgames, games;  // by position, and by position and layout
    std::unordered_map<Hash, Guess> guesses;

    double after_guess(Board board, const Odds& odds, const Guess& guess, Layout layout) {
        int cell = guess.cell, number = 0;
        if (layout[cell]) {
            Board supposed = board;
            supposed.decide(cell, false), layout[cell] = false;
            Odds(supposed).deal(layout, odds.components);
        }
        board.each_near(cell, [&](int other) { number += layout[other]; });
        // The luck of the number averages 0, so taking it out leaves the mean and lowers the noise.
        double luck = -guess.costs[number] * (1 - board.cells_left / 1500.0);
        board.settle(cell, layout);
        return play(board, layout) - luck;
    }

    double play(Board& board, const Layout& layout) {
        board.apply_rules(layout);
        if (!board.cells_left) return 1;
        Odds odds(board);
        Chances risk;
        double interior_risk = odds.risks([&](auto& box, double own) {
            for (int cell : box) risk[cell] = own;
        });
        odds.interior.each([&](int cell) { risk[cell] = interior_risk; });
        int before = board.cells_left;
        Hash position = odds.hash + mix(board.mines_left), mines = 0;
        board.unknown.each([&](int cell) {
            position += mix(cell << 8), mines += layout[cell] * mix(cell << 9 | 1);
            if (risk[cell] == 0 || risk[cell] > 1 - 1e-12) board.settle(cell, layout);
        });
        if (board.cells_left < before) return play(board, layout);
        if (odds.layouts <= MOST_LAYOUTS && board.cells_left <= 64) {
            double& value = endgames[position];
            if (!value) {
                Endgame endgame(board);
                value = endgame.wins(endgame.layouts) / odds.layouts;
            }
            return value;
        }
        double& value = games[position + mines];
        if (!value) {
            Guess& guess = guesses[position];
            if (!guess.cell) guess = choose_guess(board, odds, risk);
            value = (1 - risk[guess.cell]) * after_guess(board, odds, guess, layout);
        }
        return value;
    }
};

// `position` has a character for each index: '?' if unknown, a clue's need as a digit, and else '.'.
// For each of `cells`, `values` gets the mean chance of winning once it has proved safe, on shared layouts.
extern "C" void play_out(const char* position, int row_stride, int mines_left, const int* cells, int count,
                         int layouts, uint64_t seed, double* values) {
    stride = row_stride, steps = {-stride - 1, -stride, -stride + 1, -1, 1, stride - 1, stride, stride + 1};
    random_bits.seed(seed), diagrams.clear();
    Board board;
    board.mines_left = mines_left;
    for (int index = 0; position[index]; index++)
        if (position[index] == '?') {
            board.unknown.add(index + MARGIN), board.cells_left++;
            for (int i = 0; i < 8; i++) board.near[index + MARGIN + steps[i]] |= 128 >> i;
        }
    for (int index = 0; position[index]; index++)
        if (position[index] != '?' && position[index] != '.') board.set_need(index + MARGIN, position[index] - '0');
    Odds odds(board);
    Player player;
    vector<Guess> guesses;
    for (int i = 0; i < count; i++) {
        Guess guess{cells[i] + MARGIN};
        Board opened = board;
        opened.decide(guess.cell, false);
        look_ahead(board, odds, guess.cell, Odds(opened).layouts / odds.layouts, -1, guess.costs);
        guesses.push_back(guess);
    }
    for (int round = 0; round < layouts; round++) {
        Layout layout;
        odds.deal(layout, {});
        for (int i = 0; i < count; i++) values[i] += player.after_guess(board, odds, guesses[i], layout) / layouts;
    }
}
