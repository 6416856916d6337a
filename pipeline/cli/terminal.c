#include "cli/terminal.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/time.h>
#include <time.h>
#include <unistd.h>

enum { BAR_WIDTH = 30, MICROSECONDS_BETWEEN_ALARMS = 100000 };
static const double SECONDS_BEFORE_BAR = 0.3;
static const double SECONDS_BETWEEN_DRAWS = 0.1;

static _Atomic int caught_signal;

static void end_waiting(int number)
{
    (void)number;
}

static void catch_signal(int number)
{
    // A wait on a pipe that begins after the signal must end too, so alarms follow it.
    static const struct itimerval OFTEN = {{0, MICROSECONDS_BETWEEN_ALARMS},
                                           {0, MICROSECONDS_BETWEEN_ALARMS}};
    caught_signal = number;
    sigaction(SIGALRM, &(struct sigaction){.sa_handler = end_waiting}, NULL);
    setitimer(ITIMER_REAL, &OFTEN, NULL);
}

static double seconds_now(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

static bool is_capable_terminal(FILE *stream)
{
    const char *kind = getenv("TERM");
    return isatty(fileno(stream)) && !(kind && strcmp(kind, "dumb") == 0);
}

bool wants_color(FILE *stream)
{
    const char *refusal = getenv("NO_COLOR");
    return is_capable_terminal(stream) && !(refusal && *refusal);
}

static void erase_bar(Terminal *terminal)
{
    if (terminal->bar_is_drawn) {
        fputs("\r\033[K", stderr);
        terminal->bar_is_drawn = false;
    }
}

static int print_result(void *context, const char *bytes, size_t length)
{
    Terminal *terminal = context;
    erase_bar(terminal);
    return fwrite(bytes, 1, length, terminal->results) != length;
}

static void print_message(void *context, dp_severity severity, const char *text)
{
    (void)severity;
    erase_bar(context);
    fprintf(stderr, "%s\n", text);
}

static int show_progress(void *context, size_t done, size_t total)
{
    Terminal *terminal = context;
    double now = terminal->shows_bar ? seconds_now() : 0;
    if (terminal->shows_bar && now - terminal->started > SECONDS_BEFORE_BAR &&
        now - terminal->drawn > SECONDS_BETWEEN_DRAWS) {
        char bar[BAR_WIDTH + 1] = {0};
        memset(bar, '.', BAR_WIDTH);
        if (total) {
            memset(bar, '#', BAR_WIDTH * (done < total ? done : total) / total);
            fprintf(stderr, "\r%s [%s] %zu/%zu levels\033[K", terminal->doing, bar, done, total);
        } else {
            fprintf(stderr, "\r%s: %zu maps\033[K", terminal->doing, done);
        }
        terminal->drawn = now;
        terminal->bar_is_drawn = true;
    }
    return caught_signal;
}

static void catch_stopping_signals(void)
{
    static const int STOPPING[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGXCPU};
    for (size_t i = 0; i < sizeof STOPPING / sizeof STOPPING[0]; i++) {
        // Without SA_RESTART, so that a wait for input ends too. One that is ignored stays so.
        struct sigaction action;
        if (sigaction(STOPPING[i], NULL, &action) == 0 && action.sa_handler != SIG_IGN) {
            sigaction(STOPPING[i], &(struct sigaction){.sa_handler = catch_signal}, NULL);
        }
    }
    // These become failed writes, which are reported and cleaned up after.
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
}

void terminal_attach(Terminal *terminal, dp_session *session)
{
    terminal->started = seconds_now();
    terminal->shows_bar = terminal->doing && *terminal->doing && is_capable_terminal(stderr);
    dp_on_output(session, print_result, terminal);
    dp_on_message(session, print_message, terminal);
    dp_on_progress(session, show_progress, terminal);
    if (terminal->doing) {
        catch_stopping_signals();
    }
}

int terminal_finish(Terminal *terminal, dp_status status)
{
    erase_bar(terminal);
    if (fflush(terminal->results) != 0 || ferror(terminal->results)) {
        perror("dungeonpack: cannot write the result");
        status = DP_ERROR;
    }
    if (caught_signal && status != DP_OK) {
        fputs("dungeonpack: interrupted\n", stderr);
        signal(caught_signal, SIG_DFL);
        raise(caught_signal);
    }
    return status == DP_CANCELLED ? DP_ERROR : (int)status;
}
