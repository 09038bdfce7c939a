// The least that fresh state can cost: forks and waits as many times as its argument says.

#include <sys/wait.h>
#include <unistd.h>

#include <cstdlib>

int main(int, char** arguments) {
    for (int count = atoi(arguments[1]); count > 0; count--) {
        if (fork() == 0) _exit(0);
        wait(nullptr);
    }
}
