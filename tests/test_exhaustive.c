// The prover against a plain search through every square, key and door, on small random levels.
#include "tests/support/puzzles.h"

#include <ctype.h>
#include <stdlib.h>

// Rooms of one square, with one square between each two, and a line end to each row.
enum { WIDTH = 7, HEIGHT = 5, STRIDE = WIDTH + 1, SIZE = STRIDE * HEIGHT };
enum { MOST_MARKS = 9, STATES = SIZE << MOST_MARKS, LEVELS = 6000 };
enum { NOWHERE = -1 };

typedef struct {
    char at[SIZE + 1];
    int mark[SIZE]; // a bit of its own for each thing to take, and each lock that uses up a key
    int moves;
    bool resets;
    int entry, goal;
} Puzzle;

typedef struct {
    int square;
    int marks; // of what was taken and opened
} Player;

static const Point STEPS[] = {{0, -1}, {1, 0}, {0, 1}, {-1, 0}, {1, 1}, {1, -1}, {-1, 1}, {-1, -1}};

static bool is_one_of(char letter, const char *letters)
{
    return strchr(letters, letter) != NULL;
}

static int keys_in_hand(const Puzzle *puzzle, int marks, char door)
{
    int keys = 0;
    for (int square = 0; square < SIZE; square++) {
        if (marks & puzzle->mark[square]) {
            keys += (puzzle->at[square] == tolower(door)) - (puzzle->at[square] == door);
        }
    }
    return keys;
}

// A step at a shut lock opens it and goes no further.
static Player step(const Puzzle *puzzle, Player player, int direction)
{
    const Player barred = {NOWHERE, 0};
    const int x = player.square % STRIDE + STEPS[direction].x;
    const int y = player.square / STRIDE + STEPS[direction].y;
    if (x < 0 || y < 0 || x >= WIDTH || y >= HEIGHT) {
        return barred;
    }
    const int square = y * STRIDE + x;
    const char letter = puzzle->at[square];
    const bool is_open = player.marks & puzzle->mark[square];
    if (letter == '#' || (is_one_of(letter, "NESW") && letter != "NESW...."[direction]) ||
        (is_one_of(letter, "ABIGH") && !is_open && !keys_in_hand(puzzle, player.marks, letter))) {
        return barred;
    }
    if (is_one_of(letter, "AB") && !is_open) {
        return (Player){player.square, player.marks | puzzle->mark[square]};
    }
    return (Player){square, player.marks};
}

// The ninth way takes what lies there, or the one-way exit.
static Player act(const Puzzle *puzzle, Player player, int way)
{
    const char letter = puzzle->at[player.square];
    if (way < (int)COUNT_OF(STEPS)) {
        return way < puzzle->moves && letter != '0' ? step(puzzle, player, way)
                                                    : (Player){NOWHERE, 0};
    }
    if (is_one_of(letter, "o0")) {
        return (Player){puzzle->entry, player.marks};
    }
    return (Player){player.square, player.marks | puzzle->mark[player.square]};
}

typedef struct {
    bool reached[SIZE];
    bool is_stranded; // in some state, with neither of two squares in reach
} Outcomes;

typedef struct {
    int from, to;
} Edge;

static Outcomes play_every_order(const Puzzle *puzzle, int start, int haven, int other_haven)
{
    static int numbers[STATES]; // of each state that was found, plus one
    static Player found[STATES];
    static bool is_safe[STATES];
    static Edge edges[STATES * 9];
    Outcomes outcomes = {0};
    int count = 1;
    int edge_count = 0;
    found[0] = (Player){start, 0};
    numbers[start] = 1;
    is_safe[0] = false;
    for (int next = 0; next < count; next++) {
        const Player player = found[next];
        outcomes.reached[player.square] = true;
        is_safe[next] |= player.square == haven || player.square == other_haven;
        for (int way = 0; way <= (int)COUNT_OF(STEPS); way++) {
            const Player after = act(puzzle, player, way);
            if (after.square == NOWHERE) {
                continue;
            }
            if (puzzle->at[after.square] == '{' && way < (int)COUNT_OF(STEPS) &&
                after.square != player.square) {
                outcomes.reached[after.square] = true; // and the player leaves the level
                is_safe[next] |= after.square == haven || after.square == other_haven;
                continue;
            }
            int *number = &numbers[after.marks * SIZE + after.square];
            if (!*number) {
                is_safe[count] = false;
                found[count] = after;
                *number = ++count;
            }
            edges[edge_count++] = (Edge){next, *number - 1};
        }
    }
    for (bool more = true; more;) {
        more = false;
        for (int i = edge_count; i-- > 0;) {
            more |= is_safe[edges[i].to] && !is_safe[edges[i].from];
            is_safe[edges[i].from] |= is_safe[edges[i].to];
        }
    }
    for (int i = 0; i < count; i++) {
        outcomes.is_stranded |= !is_safe[i];
        numbers[found[i].marks * SIZE + found[i].square] = 0;
    }
    return outcomes;
}

typedef enum { SOUND, UNREACHABLE, STUCK, NO_WAY_BACK, VERDICTS } Verdict;

static Verdict plain_verdict(const Puzzle *puzzle)
{
    Outcomes outcomes = play_every_order(puzzle, puzzle->entry, puzzle->goal, NOWHERE);
    for (int square = 0; square < SIZE; square++) {
        if (!outcomes.reached[square] && !is_one_of(puzzle->at[square], "#\n")) {
            return UNREACHABLE;
        }
    }
    if (outcomes.is_stranded || !puzzle->resets) {
        return outcomes.is_stranded ? STUCK : SOUND;
    }
    outcomes = play_every_order(puzzle, puzzle->goal, puzzle->goal, puzzle->entry);
    if (!outcomes.reached[puzzle->entry]) {
        return NO_WAY_BACK;
    }
    return outcomes.is_stranded ? STUCK : SOUND;
}

static Verdict verdict_of(const Proof *proof)
{
    if (!proof->fault) {
        return SOUND;
    }
    if (strstr(proof->fault, "can get stuck")) {
        return STUCK;
    }
    if (!strstr(proof->fault, "cannot be reached")) {
        FAIL("%s", proof->fault);
    }
    return strstr(proof->fault, "the way back") ? NO_WAY_BACK : UNREACHABLE;
}

static char draw_letter(Random *random, const char *letters)
{
    return letters[random_below(random, (int)strlen(letters))];
}

static int draw_room(Random *random)
{
    const int y = 2 * random_below(random, (HEIGHT + 1) / 2);
    return y * STRIDE + 2 * random_below(random, (WIDTH + 1) / 2);
}

static Puzzle draw_puzzle(Random *random)
{
    static const char *const IN_ROOMS[] = {"....aaabigh", "...aaa", ".....aabigo0"};
    static const char *const BETWEEN[] = {"#####.....AAABIGH--++", "####....AAA", "###....AABIG-+",
                                          "#####....AAAA-+"};
    const char *in_rooms = IN_ROOMS[random_below(random, COUNT_OF(IN_ROOMS))];
    const char *between = BETWEEN[random_below(random, COUNT_OF(BETWEEN))];
    Puzzle puzzle = {.moves = random_one_in(random, 4) ? 8 : 4};
    puzzle.resets = random_one_in(random, 4);
    int marks = 0;
    for (int square = 0; square < SIZE; square++) {
        const int x = square % STRIDE;
        const int y = square / STRIDE;
        char letter = draw_letter(random, x % 2 + y % 2 == 0 ? in_rooms
                                          : x % 2 != y % 2   ? between
                                                             : "#");
        if (is_one_of(letter, "-+")) {
            letter = (x % 2 ? "WE" : "NS")[letter == '+'];
        }
        const bool is_marked = is_one_of(letter, "abighAB") && x < WIDTH;
        puzzle.at[square] = (char)(x == WIDTH                         ? '\n'
                                   : is_marked && marks == MOST_MARKS ? '.'
                                                                      : letter);
        puzzle.mark[square] = is_marked && marks < MOST_MARKS ? 1 << marks++ : 0;
    }
    puzzle.entry = draw_room(random);
    do {
        puzzle.goal = draw_room(random);
    } while (puzzle.goal == puzzle.entry);
    puzzle.at[puzzle.entry] = random_one_in(random, 6) ? '{' : '<';
    puzzle.at[puzzle.goal] = '>';
    puzzle.mark[puzzle.entry] = puzzle.mark[puzzle.goal] = 0;
    return puzzle;
}

// Or nearly all levels would be refused for that alone.
static void wall_up_unreached(Puzzle *puzzle)
{
    const Outcomes outcomes = play_every_order(puzzle, puzzle->entry, NOWHERE, NOWHERE);
    for (int square = 0; square < SIZE; square++) {
        if (!outcomes.reached[square] && !is_one_of(puzzle->at[square], ">\n")) {
            puzzle->at[square] = '#';
            puzzle->mark[square] = 0;
        }
    }
}

static Player step_to(const Puzzle *puzzle, Player player, int square)
{
    for (int way = 0; way <= (int)COUNT_OF(STEPS); way++) {
        Player after = act(puzzle, player, way);
        if (way < (int)COUNT_OF(STEPS) && after.square == player.square) {
            after = act(puzzle, after, way);
        }
        if (after.square == square) {
            return after;
        }
    }
    FAIL("the route cannot step to %d,%d", square % STRIDE, square / STRIDE);
}

// The player takes only what the solution says, or without one all that lies on the way.
static void check_walk(const Puzzle *puzzle, int start, int end, Points steps,
                       const Solution *solution)
{
    Player player = {start, 0};
    for (size_t i = 0; i < steps.count; i++) {
        player = step_to(puzzle, player, steps.items[i].y * STRIDE + steps.items[i].x);
        bool takes = !solution;
        for (size_t d = 0; solution && d < solution->deeds.count; d++) {
            const Deed *deed = &solution->deeds.items[d];
            takes |= deed->steps == i + 1 && (deed->kind == DEED_TAKE || deed->kind == DEED_PULL);
        }
        player.marks |= takes ? puzzle->mark[player.square] : 0;
    }
    CHECK(player.square == end ||
          (end == puzzle->entry && is_one_of(puzzle->at[player.square], "o0")));
}

static void check_walks(const Puzzle *puzzle, const Scene *scene, const Proof *proof)
{
    Solution on = proof_solution(test_arena, proof, scene->entry, *scene->goal);
    check_walk(puzzle, puzzle->entry, puzzle->goal, on.steps, &on);
    Points tour = proof_tour(test_arena, proof, scene->entry, *scene->goal);
    check_walk(puzzle, puzzle->entry, puzzle->goal, tour, NULL);
    if (puzzle->resets) {
        Solution back = proof_solution(test_arena, proof, *scene->goal, scene->entry);
        check_walk(puzzle, puzzle->goal, puzzle->entry, back.steps, &back);
    }
}

// RANDOM_LEVELS in the environment asks for more of them.
TEST(the_prover_agrees_with_a_search_of_every_state)
{
    const char *asked = getenv("RANDOM_LEVELS");
    const int64_t levels = asked ? slice_leading_int(slice_of(asked)) : LEVELS;
    Random random = random_stream(1, "puzzles");
    int counts[VERDICTS] = {0};
    Arena *lasting = test_arena;
    Arena *passing = arena_child(lasting);
    for (int64_t level = 0; level < levels; level++) {
        Puzzle puzzle = draw_puzzle(&random);
        if (level % 8) {
            wall_up_unreached(&puzzle);
        }
        if (!strpbrk(puzzle.at, "ABIGHNESW")) {
            continue; // it is no designed level
        }
        arena_reset(passing);
        test_arena = passing;
        trying("%d moves, %s resets:\n%s", puzzle.moves, puzzle.resets ? "with" : "no", puzzle.at);
        Rules rules = *plain_rules(puzzle.moves);
        rules.resets = puzzle.resets;
        const Scene *scene = plain_puzzle(puzzle.at, &rules);
        const Proof proof = prove(test_arena, scene);
        const Verdict verdict = plain_verdict(&puzzle);
        if (verdict_of(&proof) != verdict) {
            FAIL("the search gives verdict %d, and the prover: %s", verdict,
                 proof.fault ? proof.fault : "proven");
        }
        counts[verdict]++;
        if (verdict == SOUND) {
            check_walks(&puzzle, scene, &proof);
        }
        test_arena = lasting;
    }
    for (int verdict = 0; verdict < VERDICTS; verdict++) {
        trying("verdict %d came %d times", verdict, counts[verdict]);
        CHECK(counts[verdict] >= levels / 200);
    }
}
