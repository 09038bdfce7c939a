#include <bits/stdc++.h>
using namespace std;

struct Stairs {
    long long area(vector<int> height, int width) {
        long long total = 0;
        for (int h : height) total += h * width;
        return total;
    }
};
