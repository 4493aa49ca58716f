// The memory that a kernel shares with AMD's HIP runtime. docs/design.md explains the protocols.
//
// Freestanding: the device runtime and the host tools both include it. Addresses are integers,
// so that a layout means the same on both sides.
#ifndef HCPRINTF_ABI_H
#define HCPRINTF_ABI_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
#define HC_STATIC_ASSERT static_assert
#else
#define HC_STATIC_ASSERT _Static_assert
#endif
#define HC_ASSERT_OFFSET(type, field, offset)                                                      \
  HC_STATIC_ASSERT(offsetof(type, field) == (offset), #type "." #field)
#define HC_ASSERT_SIZE(type, size) HC_STATIC_ASSERT(sizeof(type) == (size), #type)

// Byte offsets from llvm.amdgcn.implicitarg.ptr. V5 stands for code object v5 and later.
enum {
  HC_IMPLICIT_V4_BUFFER = 24, // The hostcall buffer or the printf buffer, never both.
  HC_IMPLICIT_V5_BLOCK_COUNT = 0,
  HC_IMPLICIT_V5_GROUP_SIZE = 12,
  HC_IMPLICIT_V5_REMAINDER = 18,
  HC_IMPLICIT_V5_GLOBAL_OFFSET = 40,
  HC_IMPLICIT_V5_PRINTF_BUFFER = 72,
  HC_IMPLICIT_V5_HOSTCALL_BUFFER = 80,
};

enum { HC_SERVICE_PRINTF = 2 };

// Word 0 of a slot.
enum {
  HC_DESCRIPTOR_BEGIN = 1,
  HC_DESCRIPTOR_END = 2,
  HC_DESCRIPTOR_RESERVED = 0x1c,
  HC_DESCRIPTOR_COUNT_SHIFT = 5,
  HC_DESCRIPTOR_ID_SHIFT = 8,
};

// The first word of a printf message.
enum { HC_STREAM_STDOUT = 0, HC_STREAM_STDERR = 1 };

enum { HC_WORD_BYTES = 8, HC_SLOT_DATA_WORDS = 7, HC_PAYLOAD_SLOTS = 64 };

typedef struct hc_slot {
  uint64_t descriptor; // The host's reply replaces it.
  uint64_t data[HC_SLOT_DATA_WORDS];
} hc_slot;
HC_ASSERT_OFFSET(hc_slot, descriptor, 0);
HC_ASSERT_OFFSET(hc_slot, data, 8);
HC_ASSERT_SIZE(hc_slot, 64);

// One slot a lane, on wave32 too.
typedef struct hc_payload {
  hc_slot slots[HC_PAYLOAD_SLOTS];
} hc_payload;
HC_ASSERT_SIZE(hc_payload, 4096);

// The start of an amd_signal_t.
typedef struct hc_signal {
  int64_t kind;
  uint64_t value;
  uint64_t mailbox; // Address of a word, or 0.
  uint32_t event_id;
} hc_signal;
HC_ASSERT_OFFSET(hc_signal, value, 8);
HC_ASSERT_OFFSET(hc_signal, mailbox, 16);
HC_ASSERT_OFFSET(hc_signal, event_id, 24);

// The stack protocol. An entry is a tagged index: entry & index_mask is the packet, 0 is none.
typedef struct hc_stack_buffer {
  uint64_t headers;
  uint64_t payloads;
  uint64_t doorbell;
  uint64_t free_top;
  uint64_t ready_top;
  uint64_t index_mask;
} hc_stack_buffer;
HC_ASSERT_OFFSET(hc_stack_buffer, headers, 0);
HC_ASSERT_OFFSET(hc_stack_buffer, payloads, 8);
HC_ASSERT_OFFSET(hc_stack_buffer, doorbell, 16);
HC_ASSERT_OFFSET(hc_stack_buffer, free_top, 24);
HC_ASSERT_OFFSET(hc_stack_buffer, ready_top, 32);
HC_ASSERT_OFFSET(hc_stack_buffer, index_mask, 40);

enum { HC_CONTROL_READY = 1 };

typedef struct hc_stack_header {
  uint64_t next;
  uint64_t active_mask;
  uint32_t service;
  uint32_t control;
} hc_stack_header;
HC_ASSERT_OFFSET(hc_stack_header, next, 0);
HC_ASSERT_OFFSET(hc_stack_header, active_mask, 8);
HC_ASSERT_OFFSET(hc_stack_header, service, 16);
HC_ASSERT_OFFSET(hc_stack_header, control, 20);
HC_ASSERT_SIZE(hc_stack_header, 24);

// The phase protocol. The host owns a packet while its two phases differ.
typedef struct hc_phase_buffer {
  uint64_t device_phases; // A uint32_t a packet.
  uint64_t host_phases;   // A uint32_t a packet.
  uint64_t occupied;      // A bit a packet, in uint32_t words.
  uint64_t headers;
  uint64_t payloads;
  uint64_t doorbell;
  uint32_t packet_count;
} hc_phase_buffer;
HC_ASSERT_OFFSET(hc_phase_buffer, device_phases, 0);
HC_ASSERT_OFFSET(hc_phase_buffer, host_phases, 8);
HC_ASSERT_OFFSET(hc_phase_buffer, occupied, 16);
HC_ASSERT_OFFSET(hc_phase_buffer, headers, 24);
HC_ASSERT_OFFSET(hc_phase_buffer, payloads, 32);
HC_ASSERT_OFFSET(hc_phase_buffer, doorbell, 40);
HC_ASSERT_OFFSET(hc_phase_buffer, packet_count, 48);

typedef struct hc_phase_header {
  uint64_t active_mask;
  uint32_t service;
} hc_phase_header;
HC_ASSERT_OFFSET(hc_phase_header, active_mask, 0);
HC_ASSERT_OFFSET(hc_phase_header, service, 8);
HC_ASSERT_SIZE(hc_phase_header, 16);

// The start of the buffer that -mprintf-kind=buffered fills. Records follow it.
typedef struct hc_printf_buffer {
  uint32_t used;
  uint32_t size;
} hc_printf_buffer;
HC_ASSERT_OFFSET(hc_printf_buffer, used, 0);
HC_ASSERT_OFFSET(hc_printf_buffer, size, 4);
HC_ASSERT_SIZE(hc_printf_buffer, 8);

#endif
