// The method of problems/transform_board_div2.rs, in C++.

#include <bits/stdc++.h>
using namespace std;

class TransformBoardDiv2 {
    using Cell = pair<int, int>;
    vector<string> board;
    vector<int> steps;

    void slide(Cell from, Cell to) {
        if (from == to) return;
        board[from.first][from.second] = '.';
        board[to.first][to.second] ^= '#' ^ '.';
        steps.push_back(from.first * 1000000 + from.second * 10000 + to.first * 100 + to.second);
    }

    void carry(Cell from, Cell to) {
        Cell turn(from.first, to.second);
        if (board[turn.first][turn.second] == '#') slide(turn, to), slide(from, turn);
        else slide(from, turn), slide(turn, to);
    }

public:
    vector<int> getOperations(vector<string> start, vector<string> target) {
        int rows = start.size(), columns = start[0].size();
        board = start;
        multimap<int, int> spare;
        for (int row = 0; row < rows; row++) {
            for (int column = 0; column < columns; column++) {
                if (start[row][column] == target[row][column]) continue;
                if (start[row][column] == '#') {
                    spare.emplace(column, row);
                    continue;
                }
                auto token = spare.upper_bound(column);
                if (token == spare.begin()) return {-1};
                --token;
                carry({token->second, token->first}, {row, column});
                spare.erase(token);
            }
        }
        if (spare.size() % 2) return {-1};
        for (auto [column, row] : spare) carry({row, column}, {rows - 1, columns - 1});
        return steps;
    }
};

// For the other judges, which send two lines of rows.
int main() {
    vector<string> boards[2];
    for (auto& rows : boards) {
        string line, row;
        getline(cin, line);
        for (istringstream words(line); words >> row;) rows.push_back(row);
    }
    for (int step : TransformBoardDiv2().getOperations(boards[0], boards[1])) cout << step << ' ';
}
