// What `judge doctor` runs.

#include <unistd.h>

#include <string>
#include <vector>

struct Probe {
    int descend(int depth) {
        volatile char frame[100] = {1};
        return depth == 0 ? 0 : descend(depth - 1) + frame[0];
    }

    int act(std::string task) {
        static std::vector<std::string> kept;
        for (volatile bool is_looping = task == "loop"; is_looping;) {
        }
        while (task == "allocate") kept.emplace_back(1 << 20, 'x');
        if (task == "recurse") return descend(300000);
        int child = fork();
        if (child == 0) _exit(sleep(60));
        return child;
    }
};
