#include "support/misuse.h"

wits_error complaint;

void check_misuse(bool is_as_promised, const char* call, const char* file, int line) {
    bool lacks_reason = strstr(call, "&complaint") && (!complaint.status || !complaint.message[0]);
    complaint.status = WITS_OK;
    complaint.message[0] = '\0';
    if (!is_as_promised || lacks_reason) {
        print_error("%s %s\n", call, is_as_promised ? "gives no reason" : "is not refused");
        _fail(file, line);
    }
}

void check_refusal(wits_status wanted, wits_status status, const char* call, const char* file, int line) {
    wits_status told = strstr(call, "&complaint") ? complaint.status : status;
    if (status && (status != wanted || told != wanted)) {
        print_error("%s returns '%s' and tells '%s', and not '%s'\n", call, wits_status_text(status),
                    wits_status_text(told), wits_status_text(wanted));
        _fail(file, line);
    }
    check_misuse(status != WITS_OK, call, file, line);
}

bool is_zero_point(wits_vec3 point) {
    return point.x == 0 && point.y == 0 && point.z == 0;
}

wits_level* make_open_floor(void) {
    static const char tiles[10][20] = {{0}};
    return wits_level_from_tiles(tiles, 1, 20, 10, NULL, NULL);
}
