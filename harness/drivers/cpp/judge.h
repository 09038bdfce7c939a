// What a checker or a generator written in C++ includes. It mirrors harness/kit.

#pragma once
#define JUDGE_KIT

#include <algorithm>
#include <stdexcept>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

namespace judge {

struct Review {
    using Rows = std::vector<std::string>;
    using Marks = std::vector<std::pair<int, int>>;
    struct Picture {
        std::string caption;
        Rows rows;
        Marks marks;
    };

    explicit Review(bool drawing) : drawing(drawing) {}

    bool is_drawing() const { return drawing; }

    void frame(const std::string& caption, const Rows& rows, const Marks& marks = {}) {
        if (drawing) frames.push_back({caption, rows, marks});
    }

    void compare(const Rows& target, const Rows& reached) {
        if (drawing) compared = {{"target", target, {}}, {"reached", reached, {}}};
    }

    std::string undecided() {
        is_undecided = true;
        return "undecided";
    }

    bool drawing, is_undecided = false;
    std::vector<Picture> frames, compared;
};

class Choices {
public:
    using Rank = unsigned long long;

    Choices(std::vector<Rank> replay, Rank seed, unsigned bias, unsigned corner)
        : replay(replay), seed(seed), state(seed), bias(bias), corner(corner) {}

    long long integer(long long low, long long high) {
        return previous = cornered(low, high, uniform(low, high));
    }

    int length(int low, int high) {
        int width = 1;
        while (((long long)high - low) >> width > 0) width++;
        long long most = low + (1LL << uniform(2, width + 1)) - 1;
        return cornered(low, high, uniform(low, std::min<long long>(high, most)));
    }

    template <class Items>
    typename Items::value_type pick(const Items& items) {
        return *(items.begin() + integer(0, (long long)items.size() - 1));
    }

    int weighted(const std::vector<int>& weights) {
        long long total = 0;
        for (int weight : weights) total += weight;
        int index = 0, count = weights.size();
        for (long long ticket = uniform(0, total - 1); ticket >= weights[index]; index++) {
            ticket -= weights[index];
        }
        for (index = decide(0, count - 1, index); weights[index] == 0;) index = (index + 1) % count;
        return index;
    }

    std::vector<Rank> record;

private:
    static long long clamp(long long value, long long low, long long high) {
        return std::max(low, std::min(value, high));
    }

    long long cornered(long long low, long long high, long long usual) {
        Rank roll = random();
        long long corners[] = {low, high, clamp(previous, low, high)};
        if (roll % 16 < bias) usual = corners[corner < 3 ? corner : roll / 16 % 3];
        return decide(low, high, usual);
    }

    long long decide(long long low, long long high, long long fresh) {
        long long simplest = clamp(0, low, high);
        Rank above = Rank(high) - simplest, rank = 0;
        if (record.size() < replay.size()) {
            rank = std::min(replay[record.size()], Rank(high) - low);
        } else if (seed != 0) {
            rank = fresh >= simplest ? Rank(fresh) - simplest : above + simplest - fresh;
        }
        record.push_back(rank);
        return rank <= above ? simplest + rank : simplest - (rank - above);
    }

    long long uniform(long long low, long long high) {
        if (low > high) throw std::invalid_argument("nothing to choose from an empty range");
        return low + Rank(random() * (__uint128_t(Rank(high) - low) + 1) >> 64);
    }

    Rank random() {
        Rank mixed = state += 0x9E3779B97F4A7C15;
        mixed = (mixed ^ mixed >> 30) * 0xBF58476D1CE4E5B9;
        mixed = (mixed ^ mixed >> 27) * 0x94D049BB133111EB;
        return mixed ^ mixed >> 31;
    }

    std::vector<Rank> replay;
    Rank seed, state;
    unsigned bias, corner;
    long long previous = 0;
};

}  // namespace judge
