// How `doctor` talks to hcprintf-launcher, the only program of ours that loads a HIP runtime.
//
//   hcprintf-launcher              writes a line that describes the runtime and its first GPU, and
//                                  then a line with that GPU's name, if there is one
//   hcprintf-launcher FILE BLOCKS  launches the probe in the code object FILE, which prints
#ifndef HCPRINTF_TOOLS_DOCTOR_LAUNCHER_H
#define HCPRINTF_TOOLS_DOCTOR_LAUNCHER_H

// Exit codes: where it failed. Standard error says how.
enum { LAUNCHER_FAILED = 1, LAUNCHER_NOT_LOADED = 10, LAUNCHER_REFUSED };

#endif
