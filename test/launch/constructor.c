// hcprintf_control returns in the constructor of a library that is loaded after HIP has started.
// RUN: HCPRINTF_OPTIONS='control=launch;only=none' %{module} %S/Inputs/greet.hip -o %t.hsaco
// RUN: cc -shared -fPIC -I%{root}/include %s -o %t.so
// RUN: hcprintf with -- %{exec} %{drive} load=%t.hsaco run=hello private=%t.so run=hello \
// RUN:   | diff - <(printf 'hello 3 from %%d\n' 0 1)
#include <hcprintf/host.h>

__attribute__((constructor)) static void wake(void) { hcprintf_control("only=all"); }
