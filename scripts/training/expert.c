/* A faster copy of the `expert` bot, to train against. It makes the same search, with one rollout in each lane of a
   vector. Seats count from the starter, and horses from 0. expert.py compiles and calls this file, and
   tests/core/test_training.py checks its races against the rules.

   Comparing vectors gives a mask, which is -1 in the lanes where the comparison holds and 0 elsewhere. So subtracting
   a mask adds one in those lanes, and `mask & n` is n in those lanes. */
#include <math.h>
#include <stdint.h>
#include <string.h>

/* Vectors are no wider than the processor's own. GCC compares a wider one lane by lane, which is many times slower. */
#if defined(__AVX512BW__)
#define LANES 32
#elif defined(__AVX2__)
#define LANES 16
#else
#define LANES 8
#endif
const int lanes = LANES;

/* The rules. */
enum { HORSES = 7, MAX_SEATS = 6, MAX_CHIPS = 4, CHIP_VALUES = 3, SYMBOLS = 4, PLACES = 3, PAYOUT_COLUMNS = 5 };
enum { SPACES = 36, HOME = 37, PACE_POSITION = 18, PACE_BONUS = 100, FINE = 100 };
static const int16_t PAYOUT_TABLE[PLACES][PAYOUT_COLUMNS] = {
    {500, 350, 250, 200, 150}, {350, 250, 200, 150, 100}, {250, 200, 150, 100, 100}};

/* The constants of `steady` and `expert`, which have the same names in Python. */
enum { MEAN_SPEED = 5, HOME_GAIN = 20, SHORTLIST_SIZE = 3, EXPECTED_GAIN_PER_RACE = 250 };
static const float DOLLARS_PER_LOG_ODDS[] = {40, 480, 560};
static const float CHANCE_PER_DOLLAR = 2e-5f;

/* An option is CHIP_VALUES * horse + chip. A move is given as chip 0. */
enum { OPTIONS = CHIP_VALUES * HORSES, PASSES = 2 };
enum { TURNS = 96, NO_HORSE = -1, NO_ROLL = -1, OFF_THE_TRACK = 99, LOWEST_SCORE = -32000, MAX_LOG_ODDS = 40 };

typedef int16_t Vec __attribute__((vector_size(2 * LANES), aligned(2)));

/* What all of the races in one call have in common. `roll` is NO_ROLL while bets are being placed. */
typedef struct {
    int32_t seats, chips, hidden, crowded, slips, factor, races_to_come, bet_count, turn, roll;
} Shared;

/* One race, at the moment of a choice. */
typedef struct {
    int16_t speeds[HORSES][SYMBOLS], positions[HORSES], movable[HORSES], places[HORSES], arrival_turns[HORSES], pace;
    int16_t money[MAX_SEATS];
    int16_t backed[MAX_SEATS][MAX_CHIPS]; /* The horses that each seat has backed, in order. */
    Vec chips[MAX_SEATS][MAX_CHIPS];      /* Each seat's chips in that order. Each lane is a different guess. */
} Race;

/* How the race ended in each lane. A horse's place is 0 if it did not come home. */
typedef struct {
    Vec positions[HORSES], places[HORSES], pace, last;
} Finish;

/* Return a vector with this value in every lane. */
static inline Vec splat(int value) { return (Vec){0} + (int16_t)value; }

/* Return `yes` in the mask's lanes and `no` in the others, as numpy's `where` does. */
static inline Vec where(Vec mask, Vec yes, Vec no) { return (yes & mask) | (no & ~mask); }

static inline Vec maximum(Vec one, Vec other) { return where(one > other, one, other); }

/* Return the space under a position. The gates, at 0 and below, are the track's last spaces. */
static inline Vec space(Vec position) { return position + ((position <= 0) & SPACES); }

/* Return whether the mask is set in any lane. */
static inline int any(Vec mask) {
    uint64_t words[LANES / 4];
    uint64_t combined = 0;
    memcpy(words, &mask, sizeof words);
    for (int word = 0; word < LANES / 4; word++) combined |= words[word];
    return combined != 0;
}

/* Change `ends` from where each horse aims to where it lands, by falling back from occupied spaces. */
static inline void fall_back(const Vec positions[HORSES], Vec ends[HORSES]) {
    /* Putting each of these pairs in order, one after another, sorts any seven values. */
    static const int SORTING_NETWORK[16][2] = {{0, 6}, {2, 3}, {4, 5}, {0, 2}, {1, 4}, {3, 6}, {0, 1}, {2, 5},
                                               {3, 4}, {1, 2}, {4, 6}, {2, 3}, {4, 5}, {1, 2}, {3, 4}, {5, 6}};
    Vec occupied[HORSES];
    for (int h = 0; h < HORSES; h++) occupied[h] = where(positions[h] == HOME, splat(OFF_THE_TRACK), positions[h]);
#pragma GCC unroll 16
    for (int step = 0; step < 16; step++) {
        Vec one = occupied[SORTING_NETWORK[step][0]];
        Vec other = occupied[SORTING_NETWORK[step][1]];
        occupied[SORTING_NETWORK[step][0]] = maximum(one, other);
        occupied[SORTING_NETWORK[step][1]] = one + other - maximum(one, other);
    }

    /* The occupied positions now run from front to back, so one pass falls back past any row of them. */
    Vec furthest = splat(0);
    for (int h = 0; h < HORSES; h++) {
        Vec aim = ends[h];
        for (int other = 0; other < HORSES; other++) aim = where(aim == occupied[other], aim - 1, aim);
        ends[h] = maximum(aim, positions[h]);
        furthest = maximum(furthest, ends[h]);
    }

    /* A horse that is still in its gate also blocks one that is about to lap it. That is rare, so this may be slow. */
    Vec blocked = (occupied[HORSES - 1] <= 0) & (furthest > SPACES - HORSES);
    while (any(blocked)) {
        blocked = splat(0);
        for (int h = 0; h < HORSES; h++)
            for (int other = 0; other < HORSES; other++) {
                Vec collides = (space(ends[h]) == space(occupied[other])) & (ends[h] > positions[h]);
                ends[h] += collides;
                blocked |= collides;
            }
    }
}

/* Fill `units` and `placed` with the bets that are down, then this bet if any are still to come, and then the rest as
   `steady` would place them. */
static void place_bets(const Shared *shared, const Race *race, int horse, int chip, Vec units[MAX_SEATS][HORSES],
                       int placed[MAX_SEATS][HORSES]) {
    int steady_scores[HORSES];
    Vec chips[MAX_SEATS][MAX_CHIPS];
    memcpy(chips, race->chips, sizeof chips);
    memset(units, 0, MAX_SEATS * HORSES * sizeof(Vec));
    memset(placed, 0, MAX_SEATS * HORSES * sizeof(int));
    for (int h = 0; h < HORSES; h++) steady_scores[h] = shared->crowded ? 0 : -h;
    for (int number = 0; number < shared->seats * shared->chips; number++) {
        int seat = number % shared->seats;
        int round = number / shared->seats;
        int backed = NO_HORSE;
        if (number < shared->bet_count) {
            backed = race->backed[seat][round];
        } else if (number == shared->bet_count) {
            /* Move the chosen chip to the front of those that the seat still holds. */
            int from = round;
            while (chips[seat][from][0] != chip) from++;
            for (; from > round; from--) chips[seat][from] = chips[seat][from - 1];
            chips[seat][round] = splat(chip);
            backed = horse;
        } else {
            for (int h = 0; h < HORSES; h++)
                if (!placed[seat][h] && (backed == NO_HORSE || steady_scores[h] > steady_scores[backed])) backed = h;
        }
        units[seat][backed] = chips[seat][round];
        placed[seat][backed] = 1;
        steady_scores[backed] -= shared->hidden ? 1 : chips[seat][round][0];
    }
}

/* Return the horse that is furthest back. Of several on one space, it is the one that arrived there latest. */
static inline Vec last_horse(const Vec positions[HORSES], const Vec arrival_turns[HORSES]) {
    Vec last = splat(0);
    Vec last_position = splat(OFF_THE_TRACK);
    Vec last_arrival = splat(0);
    for (int h = 0; h < HORSES; h++) {
        Vec loses_tie = (positions[h] == last_position) & (arrival_turns[h] > last_arrival);
        Vec is_behind = (positions[h] < last_position) | loses_tie;
        last = where(is_behind, splat(h), last);
        last_position = where(is_behind, positions[h], last_position);
        last_arrival = where(is_behind, arrival_turns[h], last_arrival);
    }
    return last;
}

/* Play the race to its finish with `steady` in every seat. The first turn uses `first_roll`, and moves `first_horse`
   unless that is NO_HORSE. Later turns use `dice`, which has TURNS rolls. */
static inline Finish finish_race(const Shared *shared, const Race *race, Vec interest[MAX_SEATS][HORSES],
                                 Vec first_horse, Vec first_roll, const Vec *dice) {
    Vec positions[HORSES], movable[HORSES], places[HORSES], arrival_turns[HORSES];
    Vec pace = splat(race->pace);
    Vec horses_home = splat(0);
    for (int h = 0; h < HORSES; h++) {
        positions[h] = splat(race->positions[h]);
        movable[h] = splat(-race->movable[h]);
        places[h] = splat(race->places[h]);
        arrival_turns[h] = splat(race->arrival_turns[h]);
        horses_home -= places[h] > 0;
    }
    for (int turn = 0; any(horses_home < PLACES); turn++) {
        Vec roll = turn == 0 ? first_roll : dice[turn % TURNS];
        Vec running = horses_home < PLACES;

        /* Find where each horse would land. */
        Vec ends[HORSES];
        for (int h = 0; h < HORSES; h++) {
            const int16_t *speeds = race->speeds[h];
            Vec head_or_helmet = where(roll == 0, splat(speeds[0]), splat(speeds[1]));
            Vec saddle_or_horseshoe = where(roll == 2, splat(speeds[2]), splat(speeds[3]));
            Vec aim = positions[h] + where(roll < 2, head_or_helmet, saddle_or_horseshoe);
            ends[h] = where(movable[h], where(aim > HOME, splat(HOME), aim), positions[h]);
        }
        if (!shared->crowded) fall_back(positions, ends);

        /* Choose the horse with the greatest interest times gain. */
        Vec best_score = splat(LOWEST_SCORE);
        Vec chosen = splat(0);
        for (int h = 0; h < HORSES; h++) {
            Vec gain = where(ends[h] == HOME, splat(HOME_GAIN), ends[h] - positions[h] - MEAN_SPEED);
            Vec score = interest[(shared->turn + turn) % shared->seats][h] * gain;
            Vec is_better = movable[h] & (score > best_score);
            best_score = where(is_better, score, best_score);
            chosen = where(is_better, splat(h), chosen);
        }
        if (turn == 0) chosen = where(first_horse == NO_HORSE, chosen, first_horse);

        /* Move it, and start a new round if no horse is left to move. */
        Vec any_movable = splat(0);
        for (int h = 0; h < HORSES; h++) {
            Vec moves = running & (chosen == splat(h));
            positions[h] = where(moves, ends[h], positions[h]);
            arrival_turns[h] = where(moves, splat(shared->turn + turn), arrival_turns[h]);
            pace = where(moves & (pace == NO_HORSE) & (positions[h] >= PACE_POSITION), splat(h), pace);
            Vec comes_home = moves & (positions[h] == HOME);
            horses_home -= comes_home;
            places[h] = where(comes_home, horses_home, places[h]);
            movable[h] &= ~moves;
            any_movable |= movable[h];
        }
        for (int h = 0; h < HORSES; h++) movable[h] |= ~any_movable & (positions[h] != HOME);
    }
    Finish finish = {.pace = pace, .last = last_horse(positions, arrival_turns)};
    memcpy(finish.positions, positions, sizeof positions);
    memcpy(finish.places, places, sizeof places);
    return finish;
}

/* Finish a race whose bets are all down, and fill `winnings` with what each seat gains or loses. */
static void race_winnings(const Shared *shared, const Race *race, Vec units[MAX_SEATS][HORSES],
                          int placed[MAX_SEATS][HORSES], int first_horse, const Vec *dice, Vec winnings[MAX_SEATS]) {
    Vec interest[MAX_SEATS][HORSES], payout_counts[HORSES];
    for (int h = 0; h < HORSES; h++) {
        Vec visible_total = splat(0);
        payout_counts[h] = splat(0);
        for (int seat = 0; seat < shared->seats; seat++) {
            visible_total += shared->hidden ? splat(placed[seat][h]) : units[seat][h];
            payout_counts[h] += shared->slips ? splat(placed[seat][h]) : units[seat][h];
        }
        for (int seat = 0; seat < shared->seats; seat++) {
            Vec rivals_units = visible_total - (shared->hidden ? splat(placed[seat][h]) : units[seat][h]);
            interest[seat][h] = units[seat][h] * splat(shared->seats - 1) - rivals_units;
        }
    }
    Vec first_roll = first_horse == NO_HORSE ? dice[0] : splat(shared->roll);
    Finish finish = finish_race(shared, race, interest, splat(first_horse), first_roll, dice);

    for (int seat = 0; seat < shared->seats; seat++) winnings[seat] = splat(0);
    for (int h = 0; h < HORSES; h++) {
        Vec per_unit = splat(0);
        for (int row = 0; row < PLACES; row++)
            for (int column = 0; column < PAYOUT_COLUMNS; column++) {
                Vec applies = (finish.places[h] == splat(row + 1)) & (payout_counts[h] > splat(column));
                per_unit = where(applies, splat(PAYOUT_TABLE[row][column]), per_unit);
            }
        per_unit += (finish.pace == splat(h)) & (finish.places[h] > 0) & PACE_BONUS;
        per_unit -= (finish.last == splat(h)) & FINE;
        for (int seat = 0; seat < shared->seats; seat++)
            winnings[seat] += units[seat][h] * per_unit * splat(shared->factor);
    }
}

/* Return what these winnings are worth to a seat, summed over the lanes, as `expert.option_values` does: its chance of
   winning the game, plus a little for its lead. */
static float total_value(const Shared *shared, const Race *race, int seat, const Vec winnings[MAX_SEATS]) {
    /* The last race is doubled, so it counts as two. */
    float future_gain = shared->races_to_come ? EXPECTED_GAIN_PER_RACE * (shared->races_to_come + 1) : 0;
    float own_money[LANES];
    float odds_against[LANES] = {0};
    float total_lead = 0;
    float total_chance = 0;
    for (int lane = 0; lane < LANES; lane++) own_money[lane] = fmaxf(0, race->money[seat] + winnings[seat][lane]);
    for (int rival = 0; rival < shared->seats; rival++) {
        if (rival == seat) continue;
        for (int lane = 0; lane < LANES; lane++) {
            float rivals_lead = fmaxf(0, race->money[rival] + winnings[rival][lane]) - own_money[lane];
            float log_odds = (rivals_lead - future_gain) / DOLLARS_PER_LOG_ODDS[shared->races_to_come];
            odds_against[lane] += expf(fminf(MAX_LOG_ODDS, fmaxf(-MAX_LOG_ODDS, log_odds)));
            total_lead -= rivals_lead;
        }
    }
    for (int lane = 0; lane < LANES; lane++) total_chance += 1 / (1 + odds_against[lane]);
    return total_chance + CHANCE_PER_DOLLAR * total_lead / (shared->seats - 1);
}

/* Take an option, play the rest of the race in every lane, and fill `winnings`. A test calls this too. */
void play_out(const Shared *shared, const Race *race, int option, const Vec *dice, Vec winnings[MAX_SEATS]) {
    Vec units[MAX_SEATS][HORSES];
    int placed[MAX_SEATS][HORSES];
    int horse = option / CHIP_VALUES;
    place_bets(shared, race, horse, option % CHIP_VALUES, units, placed);
    race_winnings(shared, race, units, placed, shared->roll == NO_ROLL ? NO_HORSE : horse, dice, winnings);
}

/* Sort `count` options by their totals, highest first. Equal ones keep their order. */
static void sort_options(int options[OPTIONS], int count, const float totals[OPTIONS]) {
    for (int next = 1; next < count; next++)
        for (int to = next; to > 0 && totals[options[to]] > totals[options[to - 1]]; to--) {
            int option = options[to];
            options[to] = options[to - 1];
            options[to - 1] = option;
        }
}

/* Fill `chosen` with the best legal option in each race. `dice` has `dice_sets` sets of rolls. Each pass shares
   `sets_per_pass` of them among its options, and keeps the best few options for the next. */
void choose(const Shared *shared, const Race *races, int race_count, const uint8_t (*legal)[OPTIONS],
            const Vec (*dice)[TURNS], int dice_sets, int sets_per_pass, int64_t *chosen) {
    int seat = (shared->roll == NO_ROLL ? shared->bet_count : shared->turn) % shared->seats;
    int next_set = 0;
    for (int index = 0; index < race_count; index++) {
        const Race *race = races + index;
        int options[OPTIONS];
        int option_count = 0;
        float totals[OPTIONS] = {0};
        for (int option = 0; option < OPTIONS; option++)
            if (legal[index][option]) options[option_count++] = option;
        for (int pass = 0; pass < PASSES && option_count > 1; pass++) {
            int sets = (sets_per_pass + option_count - 1) / option_count;
            for (int rank = 0; rank < option_count; rank++)
                for (int set = 0; set < sets; set++) {
                    Vec winnings[MAX_SEATS];
                    play_out(shared, race, options[rank], dice[(next_set + set) % dice_sets], winnings);
                    totals[options[rank]] += total_value(shared, race, seat, winnings);
                }
            next_set += sets;
            sort_options(options, option_count, totals);
            if (option_count > SHORTLIST_SIZE) option_count = SHORTLIST_SIZE;
        }
        chosen[index] = options[0];
    }
}

/* Do what `rollout.run` does. Every row of these arrays is `sets` vectors long. `interests` has a row for each seat and
   horse, `dice` for each turn, and `results` for each vector of a Finish. `first_horses` is one row. */
void run(const Shared *shared, const Race *race, int sets, const Vec *interests, const Vec *dice,
         const Vec *first_horses, Vec *results) {
    for (int set = 0; set < sets; set++) {
        Vec interest[MAX_SEATS][HORSES], rolls[TURNS];
        for (int row = 0; row < shared->seats * HORSES; row++)
            interest[row / HORSES][row % HORSES] = interests[row * sets + set];
        for (int turn = 0; turn < TURNS; turn++) rolls[turn] = dice[turn * sets + set];
        Finish finish = finish_race(shared, race, interest, first_horses[set], rolls[0], rolls);
        for (size_t row = 0; row < sizeof finish / sizeof(Vec); row++)
            memcpy(results + row * sets + set, (Vec *)&finish + row, sizeof(Vec));
    }
}
