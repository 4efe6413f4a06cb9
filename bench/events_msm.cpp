// The monsters in Boost.MSM, with no queue and no exceptions.
#include "events.h"

#include <boost/msm/back/state_machine.hpp>
#include <boost/msm/front/functor_row.hpp>
#include <boost/msm/front/state_machine_def.hpp>

#include <vector>

namespace {

template <monster_event> struct event {};
template <monster_mood> struct mood : boost::msm::front::state<> {};

template <monster_mood from, monster_event on, monster_mood to>
using rule = boost::msm::front::Row<mood<from>, event<on>, mood<to>>;

struct monster_rules : boost::msm::front::state_machine_def<monster_rules> {
    using no_message_queue = int;
    using no_exception_thrown = int;
    using initial_state = mood<UNCARING>;

    // MSM numbers states as they first appear as a source, so this order gives those of monster_mood.
    using transition_table = boost::mpl::vector<
        rule<UNCARING, PLAYER_SEEN, ANNOYED>, rule<UNCARING, PLAYER_ATTACKS, MAD>, rule<ANNOYED, PLAYER_GONE, UNCARING>,
        rule<ANNOYED, PLAYER_ATTACKS, RAGE>, rule<ANNOYED, MONSTER_HEALED, UNCARING>, rule<MAD, MONSTER_HURT, RAGE>,
        rule<MAD, MONSTER_HEALED, UNCARING>, rule<RAGE, MONSTER_HURT, BERSERK>, rule<RAGE, MONSTER_HEALED, ANNOYED>,
        rule<BERSERK, MONSTER_HURT, BERSERK>, rule<BERSERK, MONSTER_HEALED, RAGE>>;

    template <class machine, class sent> void no_transition(const sent&, machine&, int) {
    }
};

using monster = boost::msm::back::state_machine<monster_rules>;
using monsters = std::vector<monster>;

bool send(monster& target, int number) {
    switch (number) {
    case PLAYER_SEEN: return target.process_event(event<PLAYER_SEEN>{}) == boost::msm::back::HANDLED_TRUE;
    case PLAYER_ATTACKS: return target.process_event(event<PLAYER_ATTACKS>{}) == boost::msm::back::HANDLED_TRUE;
    case MONSTER_HURT: return target.process_event(event<MONSTER_HURT>{}) == boost::msm::back::HANDLED_TRUE;
    case MONSTER_HEALED: return target.process_event(event<MONSTER_HEALED>{}) == boost::msm::back::HANDLED_TRUE;
    default: return target.process_event(event<PLAYER_GONE>{}) == boost::msm::back::HANDLED_TRUE;
    }
}

void* create() {
    auto* all = new monsters(MONSTER_COUNT);
    for (monster& each : *all) {
        each.start();
    }
    return all;
}

void destroy(void* self) {
    delete static_cast<monsters*>(self);
}

int tick(void* self, const int* events, wits_change* changes) {
    monster* all = static_cast<monsters*>(self)->data();
    int count = 0;
    for (uint32_t i = 0; i < MONSTER_COUNT; i++) {
        int from = all[i].current_state()[0];
        if (send(all[i], events[i])) {
            changes[count++] = {i, static_cast<int16_t>(from), static_cast<int16_t>(all[i].current_state()[0])};
        }
    }
    return count;
}

int mood_of(const void* self, int index) {
    return (*static_cast<const monsters*>(self))[static_cast<size_t>(index)].current_state()[0];
}

} // namespace

const monster_side msm_monsters = {"Boost.MSM", create, destroy, tick, mood_of};
