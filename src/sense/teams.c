// Teams and hostility.
#include "sense/teams.h"

int wits_senses_team_at(const wits_senses* senses, int index) {
    return wits_senses_kind_at(senses, index)->team;
}

bool wits_senses_is_enemy(const wits_senses* senses, int index, int other) {
    return index != other && senses->kinds_of[index] >= 0 && senses->kinds_of[other] >= 0 &&
           wits_senses_kind_at(senses, index)->prey == senses->kinds_of[other];
}

bool wits_senses_is_ally(const wits_senses* senses, int index, int other) {
    return index != other && senses->kinds_of[index] >= 0 && senses->kinds_of[other] >= 0 &&
           wits_senses_team_at(senses, index) == wits_senses_team_at(senses, other) &&
           !wits_senses_is_enemy(senses, index, other);
}

bool wits_senses_provoke(wits_senses* senses, int victim, int attacker) {
    return senses && victim >= 0 && attacker >= 0;
}
