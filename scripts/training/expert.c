/* A copy of `expert`, to train against: the same search, with a rollout in each lane of a vector. Seat 0 is the starter.
   tests/core/test_training.py holds its races to the rules. */
#include <math.h>
#include <stdint.h>
#include <string.h>

/* No wider than the processor's own: GCC compares a wider vector one lane at a time, which is many times slower. */
#if defined(__AVX512BW__)
#define LANES 32
#elif defined(__AVX2__)
#define LANES 16
#else
#define LANES 8
#endif
const int lanes = LANES;

enum { HORSES = 7, SEATS = 6, TURNS = 96, HOME = 37, PACE = 18, SHORTLIST = 3 };
typedef int16_t V __attribute__((vector_size(2 * LANES), aligned(2)));

typedef struct {
    int32_t seats, chips, hidden, crowded, slips, factor, to_come, down, turn, roll;
} Table;

typedef struct {
    int16_t speeds[HORSES][4], positions[HORSES], waiting[HORSES], places[HORSES], arrivals[HORSES], pace;
    int16_t money[SEATS];
    int16_t backed[SEATS][4]; /* Horses, in the order laid. */
    V chips[SEATS][4];        /* A guess for each lane at the order of each seat's chips. */
} Race;

typedef struct {
    V at[HORSES], place[HORSES], pace, last;
} Finish;

static const int16_t RATES[3][5] = {{500, 350, 250, 200, 150}, {350, 250, 200, 150, 100}, {250, 200, 150, 100, 100}};
static const float SWING[] = {40, 480, 560};

static inline V all(int value) { return (V){0} + (int16_t)value; }
static inline V pick(V mask, V yes, V no) { return (yes & mask) | (no & ~mask); }
static inline V most(V one, V other) { return pick(one > other, one, other); }
static inline V space(V position) { return position + ((position <= 0) & 36); }

static inline int any(V mask) {
    uint64_t words[LANES / 4], found = 0;
    memcpy(words, &mask, sizeof words);
    for (int at = 0; at < LANES / 4; at++) found |= words[at];
    return found != 0;
}

/* Horses that aim at an occupied space fall back. */
static inline void block(const V at[HORSES], V end[HORSES]) {
    static const int SORT[16][2] = {{0, 6}, {2, 3}, {4, 5}, {0, 2}, {1, 4}, {3, 6}, {0, 1}, {2, 5},
                                    {3, 4}, {1, 2}, {4, 6}, {2, 3}, {4, 5}, {1, 2}, {3, 4}, {5, 6}};
    V taken[HORSES], furthest = all(0), blocked;
    for (int h = 0; h < HORSES; h++) taken[h] = pick(at[h] == HOME, all(99), at[h]);
#pragma GCC unroll 16
    for (int step = 0; step < 16; step++) {
        V one = taken[SORT[step][0]], other = taken[SORT[step][1]];
        taken[SORT[step][0]] = most(one, other), taken[SORT[step][1]] = one + other - most(one, other);
    }
    for (int h = 0; h < HORSES; h++) {
        V aim = end[h];
        for (int other = 0; other < HORSES; other++) aim = pick(aim == taken[other], aim - 1, aim);
        end[h] = most(aim, at[h]), furthest = most(furthest, end[h]);
    }
    /* The gates are also the track's last spaces, which seldom matters. */
    for (blocked = (taken[HORSES - 1] <= 0) & (furthest >= 30); any(blocked);) {
        blocked = all(0);
        for (int h = 0; h < HORSES; h++)
            for (int other = 0; other < HORSES; other++) {
                V hit = (space(end[h]) == space(taken[other])) & (end[h] > at[h]);
                end[h] += hit, blocked |= hit;
            }
    }
}

/* The chips that are down, then this bet if there is one, then the rest where `steady` would put them. */
static void lay(const Table *t, const Race *r, int horse, int chip, V units[SEATS][HORSES], int placed[SEATS][HORSES]) {
    int appeal[HORSES];
    V chips[SEATS][4];
    memcpy(chips, r->chips, sizeof chips);
    memset(units, 0, SEATS * HORSES * sizeof(V));
    memset(placed, 0, SEATS * HORSES * sizeof(int));
    for (int h = 0; h < HORSES; h++) appeal[h] = t->crowded ? 0 : -h;
    for (int number = 0; number < t->seats * t->chips; number++) {
        int seat = number % t->seats, slot = number / t->seats, on = -1;
        if (number < t->down) {
            on = r->backed[seat][slot];
        } else if (number == t->down) {
            int from = slot;
            while (chips[seat][from][0] != chip) from++;
            for (; from > slot; from--) chips[seat][from] = chips[seat][from - 1];
            chips[seat][slot] = all(chip);
            on = horse;
        } else {
            for (int h = 0; h < HORSES; h++)
                if (!placed[seat][h] && (on < 0 || appeal[h] > appeal[on])) on = h;
        }
        units[seat][on] = chips[seat][slot];
        placed[seat][on] = 1;
        appeal[on] -= t->hidden ? 1 : chips[seat][slot][0];
    }
}

/* With `steady` in every seat. `first` is the horse to move first, or -1, and `roll` is for that move. */
static inline Finish race(const Table *t, const Race *r, V interest[SEATS][HORSES], V first, V roll, const V *dice) {
    V at[HORSES], waiting[HORSES], place[HORSES], arrival[HORSES], pace = all(r->pace), home = all(0);
    for (int h = 0; h < HORSES; h++) {
        at[h] = all(r->positions[h]), waiting[h] = all(-r->waiting[h]);
        place[h] = all(r->places[h]), arrival[h] = all(r->arrivals[h]);
        home -= place[h] > 0;
    }
    for (int turn = 0; any(home < 3); turn++) {
        V die = turn == 0 ? roll : dice[turn % TURNS], running = home < 3;
        V end[HORSES], best = all(-32000), chosen = all(0);
        for (int h = 0; h < HORSES; h++) {
            const int16_t *speed = r->speeds[h];
            end[h] = at[h] + pick(die < 2, pick(die == 0, all(speed[0]), all(speed[1])),
                                  pick(die == 2, all(speed[2]), all(speed[3])));
            end[h] = pick(waiting[h], pick(end[h] > HOME, all(HOME), end[h]), at[h]);
        }
        if (!t->crowded) block(at, end);
        for (int h = 0; h < HORSES; h++) {
            V score = interest[(t->turn + turn) % t->seats][h] * pick(end[h] == HOME, all(20), end[h] - at[h] - 5);
            V better = waiting[h] & (score > best);
            best = pick(better, score, best), chosen = pick(better, all(h), chosen);
        }
        if (turn == 0) chosen = pick(first < 0, chosen, first);
        V left = all(0);
        for (int h = 0; h < HORSES; h++) {
            V moves = running & (chosen == all(h));
            at[h] = pick(moves, end[h], at[h]), arrival[h] = pick(moves, all(t->turn + turn), arrival[h]);
            pace = pick(moves & (pace < 0) & (at[h] >= PACE), all(h), pace);
            V arrives = moves & (at[h] == HOME);
            home -= arrives;
            place[h] = pick(arrives, home, place[h]);
            left |= waiting[h] &= ~moves;
        }
        for (int h = 0; h < HORSES; h++) waiting[h] |= ~left & (at[h] != HOME);
    }
    V last = all(0), rear = all(99), latest = all(0);
    for (int h = 0; h < HORSES; h++) {
        V behind = (at[h] < rear) | ((at[h] == rear) & (arrival[h] > latest));
        last = pick(behind, all(h), last), rear = pick(behind, at[h], rear), latest = pick(behind, arrival[h], latest);
    }
    Finish end = {.pace = pace, .last = last};
    memcpy(end.at, at, sizeof at), memcpy(end.place, place, sizeof place);
    return end;
}

/* What each seat gains or loses. */
static void finish(const Table *t, const Race *r, V units[SEATS][HORSES], int placed[SEATS][HORSES], int first,
                   const V *dice, V won[SEATS]) {
    V interest[SEATS][HORSES], count[HORSES];
    for (int h = 0; h < HORSES; h++) {
        V seen = all(0);
        count[h] = all(0);
        for (int s = 0; s < t->seats; s++) {
            seen += t->hidden ? all(placed[s][h]) : units[s][h];
            count[h] += t->slips ? all(placed[s][h]) : units[s][h];
        }
        for (int s = 0; s < t->seats; s++)
            interest[s][h] = units[s][h] * all(t->seats - 1) - seen + (t->hidden ? all(placed[s][h]) : units[s][h]);
    }
    Finish end = race(t, r, interest, all(first), first < 0 ? dice[0] : all(t->roll), dice);
    V *place = end.place, pace = end.pace, last = end.last;
    for (int s = 0; s < t->seats; s++) won[s] = all(0);
    for (int h = 0; h < HORSES; h++) {
        V earns = all(0);
        for (int p = 0; p < 3; p++)
            for (int c = 0; c < 5; c++) earns = pick((place[h] == all(p + 1)) & (count[h] > all(c)), all(RATES[p][c]), earns);
        earns += ((pace == all(h)) & (place[h] > 0) & 100) - ((last == all(h)) & 100);
        for (int s = 0; s < t->seats; s++) won[s] += units[s][h] * earns * all(t->factor);
    }
}

static float worth(const Table *t, const Race *r, int seat, const V won[SEATS]) {
    float own[LANES], odds[LANES] = {0}, lead = 0, total = 0, edge = t->to_come ? 250 * (t->to_come + 1) : 0;
    for (int lane = 0; lane < LANES; lane++) own[lane] = fmaxf(0, r->money[seat] + won[seat][lane]);
    for (int s = 0; s < t->seats; s++)
        for (int lane = 0; lane < LANES && s != seat; lane++) {
            float ahead = fmaxf(0, r->money[s] + won[s][lane]) - own[lane];
            odds[lane] += expf(fminf(40, fmaxf(-40, (ahead - edge) / SWING[t->to_come])));
            lead -= ahead;
        }
    for (int lane = 0; lane < LANES; lane++) total += 1 / (1 + odds[lane]);
    return total + 2e-5f * lead / (t->seats - 1);
}

/* For the test: each seat's winnings in each lane, after this option. */
void play_out(const Table *t, const Race *r, int option, const V *dice, V won[SEATS]) {
    V units[SEATS][HORSES];
    int placed[SEATS][HORSES];
    lay(t, r, option / 3, option % 3, units, placed);
    finish(t, r, units, placed, t->roll < 0 ? -1 : option / 3, dice, won);
}

/* An option is 3 * horse + chip. `dice` has `stock` sets of rolls, and `budget` counts sets for each of two passes. */
void choose(const Table *t, const Race *races, int count, const uint8_t (*allowed)[3 * HORSES], const V (*dice)[TURNS],
            int stock, int budget, int64_t *chosen) {
    int seat = (t->roll < 0 ? t->down : t->turn) % t->seats, next = 0;
    for (int at = 0; at < count; at++) {
        int options[3 * HORSES], left = 0;
        float totals[3 * HORSES] = {0};
        for (int option = 0; option < 3 * HORSES; option++)
            if (allowed[at][option]) options[left++] = option;
        for (int pass = 0; pass < 2 && left > 1; pass++) {
            int sets = (budget + left - 1) / left;
            for (int o = 0; o < left; o++)
                for (int set = 0; set < sets; set++) {
                    V won[SEATS];
                    play_out(t, races + at, options[o], dice[(next + set) % stock], won);
                    totals[options[o]] += worth(t, races + at, seat, won);
                }
            next += sets;
            for (int o = 1; o < left; o++)
                for (int to = o; to && totals[options[to]] > totals[options[to - 1]]; to--) {
                    int option = options[to];
                    options[to] = options[to - 1], options[to - 1] = option;
                }
            left = left < SHORTLIST ? left : SHORTLIST;
        }
        chosen[at] = options[0];
    }
}

/* `rollout.run`. Each array has a row for each thing that it tells of, and the rows are `sets` vectors long. */
void run(const Table *t, const Race *r, int sets, const V *interests, const V *dice, const V *first, V *ends) {
    for (int set = 0; set < sets; set++) {
        V interest[SEATS][HORSES], rolls[TURNS];
        for (int row = 0; row < t->seats * HORSES; row++) interest[row / HORSES][row % HORSES] = interests[row * sets + set];
        for (int turn = 0; turn < TURNS; turn++) rolls[turn] = dice[turn * sets + set];
        Finish end = race(t, r, interest, first[set], rolls[0], rolls);
        for (int row = 0; row < 2 * HORSES + 2; row++) memcpy(ends + row * sets + set, (V *)&end + row, sizeof(V));
    }
}
