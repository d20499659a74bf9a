/* A bus master for rtl/ntt_unit.sv alone. Each line of input is one access:
 *
 *   IDLE WRITE ADDRESS DATA     wait IDLE cycles, then request until granted
 *
 * and each line of output is the cycle of its grant, and the data of the cycle after. While idle,
 * the other bus lines carry noise. */
#include <cstdio>
#include <random>

#include "Vntt_unit.h"

int main() {
    Verilated::randReset(2);
    Verilated::randSeed(1);
    Vntt_unit unit;
    std::mt19937 noise;
    unsigned long cycle = 0;

    auto tick = [&] {
        unit.clk = 0;
        unit.eval();
        bool granted = unit.grant;
        unit.clk = 1;
        unit.eval();
        cycle++;
        return granted;
    };

    unit.request = 0;
    unit.rst_n = 0;
    tick();
    unit.rst_n = 1;
    for (int idle, write, address, data;
         scanf("%d %d %d %d", &idle, &write, &address, &data) == 4;) {
        for (unit.request = 0; idle > 0; idle--) {
            unit.write = noise() & 1;
            unit.address = noise() & 0x1c07; /* any window, and the words of the registers */
            unit.write_data = noise();
            tick();
        }
        unit.request = 1;
        unit.write = write;
        unit.address = address;
        unit.write_data = data;
        for (unsigned long start = cycle; !tick();) {
            if (cycle - start > 100000) {
                return 1;
            }
        }
        printf("%lu %d\n", cycle, (int)unit.read_data);
    }
}
