// Forks a child for each request, and tells the judge how it ended.
//
// This is a shared library for two reasons. Its constructor runs before the solution's, so each
// child builds the globals anew. And a global named `read` or `fork` cannot capture its calls.

#include <cxxabi.h>
#include <pthread.h>
#include <signal.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <ucontext.h>
#include <unistd.h>

#include <cerrno>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <exception>
#include <iostream>
#include <typeinfo>

extern "C" __attribute__((weak)) void __sanitizer_print_stack_trace();

namespace {

enum Reply : char { kAnswers, kError, kOutOfMemory, kStackOverflow };

// Past any answer that the judge takes; copying all of a giant one would look like an MLE.
const size_t kLongestReply = 17 << 20;
const long kGuardSize = 64 << 20;

int requests, replies, statuses;
size_t stack_size;
char* stack_end;
pid_t child;  // A solution can fork too, and only this process may reply.
char *input, *output;
size_t output_size, output_capacity;
bool has_stack;
void (*call)();

template <class Move, class Bytes>
void transfer(Move move, int pipe, Bytes* bytes, size_t size) {
    for (size_t done = 0; done < size;) {
        ssize_t count = move(pipe, (char*)bytes + done, size - done);
        if (count <= 0 && errno != EINTR) _exit(1);
        if (count > 0) done += count;
    }
}

void flush() {
    std::cout.flush();
    fflush(stdout);
}

[[noreturn]] void finish(Reply kind, const char* body = "", size_t size = 0) {
    char head[5] = {0, 0, 0, 0, kind};
    uint32_t length = size + 1;
    memcpy(head, &length, 4);
    if (getpid() == child) {
        transfer(write, replies, head, sizeof head);
        transfer(write, replies, body, size);
    }
    flush();
    _exit(0);
}

// Not all of this is safe in a signal handler, but the process is lost anyway.
void on_signal(int signal, siginfo_t* info, void*) {
    if (signal == SIGSEGV && labs((char*)info->si_addr - stack_end) <= kGuardSize) {
        finish(kStackOverflow);
    }
    if (errno == ENOMEM) finish(kOutOfMemory);
    flush();
    raise(signal);
}

void on_uncaught_exception() {
    const std::type_info* type = abi::__cxa_current_exception_type();
    if (!type) abort();
    const char* what = "";
    try {
        throw;
    } catch (const std::exception& exception) {
        if (*type == typeid(std::bad_alloc)) finish(kOutOfMemory);
        what = exception.what();
    } catch (const char* text) {
        what = text;
    } catch (...) {
    }
    if (__sanitizer_print_stack_trace) __sanitizer_print_stack_trace();
    char message[2000];
    const char* name = abi::__cxa_demangle(type->name(), nullptr, nullptr, nullptr);
    snprintf(message, sizeof message, "uncaught %s%s%s", name, *what ? ": " : "", what);
    finish(kError, message, strlen(message));
}

void install_handlers() {
    std::set_terminate(on_uncaught_exception);
    for (int signal : {SIGSEGV, SIGABRT, SIGFPE, SIGILL}) {
        struct sigaction action;
        sigaction(signal, nullptr, &action);
        if (action.sa_flags & SA_SIGINFO) continue;  // A sanitizer's handler says more.
        action.sa_sigaction = on_signal;
        action.sa_flags = SA_SIGINFO | SA_ONSTACK | SA_NODEFER | SA_RESETHAND;
        sigaction(signal, &action, nullptr);
    }
}

// Returns in each child, once it has its request.
__attribute__((constructor)) void fork_for_each_request() {
    const char* settings = getenv("JUDGE_DRIVER");
    if (!settings) _exit(1);
    sscanf(settings, "%d %d %d %zu", &requests, &replies, &statuses, &stack_size);
    stack_size <<= 20;
    stack_end = (char*)mmap(nullptr, kGuardSize + stack_size, PROT_NONE,
                            MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_STACK, -1, 0);
    stack_end += kGuardSize;
    has_stack = mprotect(stack_end, stack_size, PROT_READ | PROT_WRITE) == 0;
    setvbuf(stdout, nullptr, _IOLBF, 0);
    install_handlers();
    static std::ios_base::Init streams;  // Every child would set these up otherwise.
    flush();
    for (int64_t report[4] = {};;) {
        transfer(write, statuses, report, sizeof report);
        pid_t forked = fork();
        if (forked == 0) break;
        int status;
        rusage usage;
        if (forked < 0 || wait4(forked, &status, 0, &usage) < 0) _exit(1);
        report[0] = status;
        report[1] = (usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) * 1000000LL +
                    usage.ru_utime.tv_usec + usage.ru_stime.tv_usec;
        report[2] = usage.ru_maxrss;
        report[3] = waitpid(-1, nullptr, WNOHANG) != -1;
    }
    child = getpid();
    close(statuses);
    uint32_t length;
    transfer(read, requests, &length, 4);
    input = (char*)malloc(length);
    transfer(read, requests, input, length);
}

}  // namespace

namespace judge_driver {

const char* take(unsigned long size) { return (input += size) - size; }

void give(const void* bytes, unsigned long size) {
    if (output_size > kLongestReply) finish(kAnswers, output, output_size);
    if (size > kLongestReply) size = kLongestReply;
    if (output_size + size > output_capacity) {
        output = (char*)realloc(output, output_capacity = 2 * (output_size + size));
        if (!output) finish(kOutOfMemory);
    }
    memcpy(output + output_size, bytes, size);
    output_size += size;
}

void* allocate_zeroed(unsigned long size) {
    void* memory = calloc(1, size);
    if (!memory) finish(kOutOfMemory);
    return memory;
}

void release(void* memory) { free(memory); }

static void* answer(void*) {
    static char spare[1 << 18];
    stack_t stack = {spare, 0, sizeof spare};
    sigaltstack(&stack, nullptr);
    uint32_t count, length = 0;
    for (memcpy(&count, take(4), 4); count > 0; count--) {
        give(&length, 4);
        size_t start = output_size;
        call();
        length = output_size - start;
        memcpy(output + start - 4, &length, 4);
    }
    finish(kAnswers, output, output_size);
}

// Moves to the large stack. A switch is faster than a thread, but the sanitizer cannot follow it.
void serve(void (*one_call)()) {
    call = one_call;
    if (!has_stack) finish(kOutOfMemory);
    if (__sanitizer_print_stack_trace) {
        pthread_attr_t attributes;
        pthread_attr_init(&attributes);
        pthread_attr_setstack(&attributes, stack_end, stack_size);
        pthread_t thread;
        if (pthread_create(&thread, &attributes, answer, nullptr) != 0) finish(kOutOfMemory);
        pthread_join(thread, nullptr);
    }
    ucontext_t context;
    getcontext(&context);
    context.uc_stack = {stack_end, 0, stack_size};
    makecontext(&context, [] { answer(nullptr); }, 0);
    setcontext(&context);
}

}  // namespace judge_driver
