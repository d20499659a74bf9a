/* pqm4's printing of numbers. */
#ifndef PQMCU_SENDFN_H
#define PQMCU_SENDFN_H

#include "hal.h"

#define send_unsigned(label, number) send_unsignedll(label, (unsigned)(number))
#define send_unsignedll(label, number) (hal_send_str(label), drop_in_put_number(number))

#endif
