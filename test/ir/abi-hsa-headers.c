// AMD's HSA headers agree with abi.h, and with the offsets that work-items.ll expects.
//
// RUN: clang -fsyntax-only -Werror -I%{root}/include %s
#include <hcprintf/abi.h>
#include <hsa/amd_hsa_signal.h>
#include <hsa/hsa.h>

#define SAME_FIELD(ours, theirs)                                                                   \
  _Static_assert(offsetof(hc_signal, ours) == offsetof(amd_signal_t, theirs) &&                    \
                     sizeof((hc_signal *)0)->ours == sizeof((amd_signal_t *)0)->theirs,            \
                 #ours)

SAME_FIELD(kind, kind);
SAME_FIELD(value, value);
SAME_FIELD(mailbox, event_mailbox_ptr);
SAME_FIELD(event_id, event_id);

HC_ASSERT_OFFSET(hsa_kernel_dispatch_packet_t, workgroup_size_x, 4);
HC_ASSERT_OFFSET(hsa_kernel_dispatch_packet_t, workgroup_size_y, 6);
HC_ASSERT_OFFSET(hsa_kernel_dispatch_packet_t, workgroup_size_z, 8);
HC_ASSERT_OFFSET(hsa_kernel_dispatch_packet_t, grid_size_x, 12);
HC_ASSERT_OFFSET(hsa_kernel_dispatch_packet_t, grid_size_y, 16);
HC_ASSERT_OFFSET(hsa_kernel_dispatch_packet_t, grid_size_z, 20);
