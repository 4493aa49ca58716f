// A hostcall client that shares nothing with our runtime, and makes the one mistake that it is
// asked to. With any other name for a mistake it is right, so a failure is due to that mistake.
#include "hcprintf/abi.h"
#include "mini.h"

#include <stdbool.h>

#define AT(type, address) ((volatile type __attribute__((address_space(1))) *)(address))
#define LOAD(word) __atomic_load_n(&(word), __ATOMIC_ACQUIRE)
#define STORE(word, value) __atomic_store_n(&(word), value, __ATOMIC_RELEASE)

// LLVM drops a release's wait for buffer_wbl2 when no access is pending, as after a volatile
// store. It is mended by llvm-project#178316.
static void release(void) {
  __builtin_amdgcn_fence(__ATOMIC_RELEASE, "");
#ifdef __GFX9__
  __asm__ volatile("s_waitcnt vmcnt(0)" ::: "memory");
#endif
}

enum { WHOLE = HC_DESCRIPTOR_BEGIN | HC_DESCRIPTOR_END };

typedef struct client {
  const char *mistake;
  uint64_t buffer;
  uint64_t entry;
} client;

__attribute__((noinline)) static bool makes(const client *self, const char *mistake) {
  for (const char *asked = self->mistake; *asked == *mistake; ++asked, ++mistake)
    if (!*asked)
      return true;
  return false;
}

#define STACK AT(hc_stack_buffer, self->buffer)
#define PHASE AT(hc_phase_buffer, self->buffer)

static bool is_stack(const client *self) { return STACK->index_mask & 1; }

static uint64_t packet_index(const client *self) {
  return is_stack(self) ? self->entry & STACK->index_mask : self->entry;
}

#define STACK_HEADER (AT(hc_stack_header, STACK->headers) + packet_index(self))
#define PHASE_HEADER (AT(hc_phase_header, PHASE->headers) + packet_index(self))
#define PAYLOAD                                                                                    \
  (AT(hc_payload, is_stack(self) ? STACK->payloads : PHASE->payloads) + packet_index(self))

static bool swap(uint64_t top, uint64_t expected, uint64_t desired) {
  release();
  return __sync_bool_compare_and_swap(AT(uint64_t, top), expected, desired);
}

// Returns whether the stack was empty.
static bool push(const client *self, size_t offset, uint64_t entry, bool linked) {
  for (uint64_t top = self->buffer + offset;;) {
    uint64_t old = LOAD(*AT(uint64_t, top));
    STACK_HEADER->next = linked ? old : ~old;
    if (swap(top, old, entry))
      return !old;
  }
}

static void take(client *self) {
  if (makes(self, "bad-pop"))
    swap((uint64_t)&STACK->free_top, STACK->free_top, 0);
  if (is_stack(self)) {
    do
      self->entry = LOAD(STACK->free_top);
    while (!swap((uint64_t)&STACK->free_top, self->entry, STACK_HEADER->next));
    return;
  }
  unsigned bits = makes(self, "two-bits") ? 3 : 1;
  self->entry = makes(self, "bit-beyond") ? PHASE->packet_count : 0;
  while (__sync_fetch_and_or(AT(uint32_t, PHASE->occupied), bits << self->entry) >> self->entry & 1)
    ++self->entry;
}

static void give_back(const client *self) {
  if (is_stack(self))
    push(self, offsetof(hc_stack_buffer, free_top),
         self->entry + (makes(self, "same-tag") ? 0 : STACK->index_mask + 1),
         !makes(self, "free-unlinked"));
  else
    __sync_fetch_and_and(AT(uint32_t, PHASE->occupied), ~(1U << self->entry));
}

static void ring(const client *self) {
  __auto_type signal = AT(hc_signal, is_stack(self) ? STACK->doorbell : PHASE->doorbell);
  release();
  if (makes(self, "plain-add"))
    signal->value += 1;
  else if (!makes(self, "no-add"))
    __sync_fetch_and_add(&signal->value, 1);
  uint32_t id = signal->event_id;
  if (signal->mailbox && makes(self, "half-mailbox"))
    *AT(uint32_t, signal->mailbox) = id;
  else if (signal->mailbox && !makes(self, "no-store"))
    STORE(*AT(uint64_t, signal->mailbox), id);
  id = __builtin_amdgcn_readfirstlane(makes(self, "short-id") ? id & 0xff : id);
  if ((signal->mailbox || makes(self, "always-interrupt")) && !makes(self, "no-interrupt"))
    __builtin_amdgcn_s_sendmsg(1, id);
}

// Returns false if it finds another packet waiting for the host.
static bool publish(const client *self, uint64_t mask) {
  bool is_first = true;
  uint32_t service = makes(self, "service") ? 3 : HC_SERVICE_PRINTF;
  if (is_stack(self)) {
    STACK_HEADER->active_mask = mask;
    STACK_HEADER->service = service;
    STACK_HEADER->control = makes(self, "not-ready") ? 0 : HC_CONTROL_READY;
    is_first = push(self, offsetof(hc_stack_buffer, ready_top), self->entry,
                    !makes(self, "ready-unlinked"));
    if (makes(self, "empty-ready"))
      __atomic_exchange_n(&STACK->ready_top, 0, __ATOMIC_RELAXED);
  } else {
    PHASE_HEADER->active_mask = mask;
    PHASE_HEADER->service = service;
    __auto_type phase = AT(uint32_t, PHASE->device_phases) + self->entry;
    release();
    *phase ^= makes(self, "phase-two") ? 2 : 1;
    if (self->entry) {
      uint32_t sent = phase[-1];
      is_first = sent == AT(uint32_t, PHASE->host_phases)[self->entry - 1];
    }
  }
  return is_first;
}

static bool is_answered(const client *self) {
  if (is_stack(self))
    return !(LOAD(STACK_HEADER->control) & HC_CONTROL_READY);
  return LOAD(AT(uint32_t, PHASE->host_phases)[self->entry]) ==
         AT(uint32_t, PHASE->device_phases)[self->entry];
}

static void exchange(const client *self, uint64_t mask) {
  if (makes(self, "early-ring"))
    ring(self);
  bool is_first = publish(self, mask);
  if (makes(self, "late-write"))
    PAYLOAD->slots[0].data[0] = 0;
  // The ring of an earlier sender serves both packets, so "ring-if-first" is no mistake.
  bool counts = makes(self, "count-polls"), spares = counts || makes(self, "early-ring");
  if (!spares && !makes(self, is_first ? "ring-unless-first" : "ring-if-first"))
    ring(self);
  for (volatile unsigned polls = 0; counts && !is_answered(self); ++polls)
    continue;
  while (!makes(self, "no-wait") && !is_answered(self))
    __builtin_amdgcn_s_sleep(1);
}

// Sends one slot, and returns the reply.
__attribute__((noinline)) static uint64_t trip(const client *self, unsigned lane,
                                               uint64_t descriptor, const uint64_t *words,
                                               unsigned count) {
  __auto_type slot = &PAYLOAD->slots[lane];
  slot->descriptor = descriptor | count << HC_DESCRIPTOR_COUNT_SHIFT;
  for (unsigned i = 0; i < count; ++i)
    slot->data[i] = words[i];
  exchange(self, (uint64_t)1 << lane);
  if (makes(self, "scalar-reply")) {
    uint64_t address = (uint64_t)&slot->descriptor;
    uint32_t low = __builtin_amdgcn_readfirstlane((int)address);
    uint32_t high = __builtin_amdgcn_readfirstlane((int)(address >> 32));
    return *(const uint64_t __attribute__((address_space(4))) *)((uint64_t)high << 32 | low);
  }
  return slot->descriptor;
}

static client open_client(const char *mistake) {
  uint64_t implicit = (uint64_t)__builtin_amdgcn_implicitarg_ptr();
  client self = {mistake, *AT(uint64_t, implicit + HC_IMPLICIT_V5_HOSTCALL_BUFFER), 0};
  take(&self);
  return self;
}

static void misuse_buffer(client *self) {
  if (makes(self, "second-packet"))
    take(self);
  if (makes(self, "plain-store"))
    STACK->free_top = 0;
  if (makes(self, "host-phase"))
    AT(uint32_t, PHASE->host_phases)[self->entry] = 1;
  while (makes(self, "trespass") && LOAD(STACK->free_top)) // Until every packet is held.
    __builtin_amdgcn_s_sleep(1);
  if (makes(self, "neighbour") || makes(self, "trespass"))
    (PAYLOAD + (packet_index(self) ? -1 : 1))->slots[0].descriptor = 0;
  if (makes(self, "open-for-ever")) {
    for (;;) {
      for (unsigned lane = 0; lane < HC_PAYLOAD_SLOTS; ++lane)
        PAYLOAD->slots[lane].descriptor = HC_DESCRIPTOR_BEGIN;
      exchange(self, UINT64_MAX);
    }
  }
}

static void finish(const client *self) {
  if (!makes(self, "keep"))
    give_back(self);
  if (makes(self, "give-back-twice"))
    give_back(self);
  if (makes(self, "stale-header"))
    *(is_stack(self) ? &STACK_HEADER->service : &PHASE_HEADER->service) = 0;
  if (makes(self, "stale-reply"))
    (void)PAYLOAD->slots[0].descriptor;
}

// Prints "ok", in three trips of two words, none and none.
KERNEL void greet(const char *mistake) {
  client self = open_client(mistake);
  misuse_buffer(&self);
  const uint64_t words[] = {HC_STREAM_STDOUT, 'o' | 'k' << 8 | '\n' << 16};
  unsigned lane = makes(&self, "lane-40") ? 40 : 0;
  uint64_t reserved = makes(&self, "reserved") ? 4 : 0;
  uint64_t id = trip(&self, lane, HC_DESCRIPTOR_BEGIN | reserved, words, 2) & ~(uint64_t)0xff;
  trip(&self, lane + makes(&self, "other-lane"), makes(&self, "no-id") ? 0 : id, words, 0);
  if (!makes(&self, "no-end"))
    trip(&self, lane, id | HC_DESCRIPTOR_END, words, 0);
  finish(&self);
}

// Traps with a packet held and a message open.
KERNEL void die(const char *mistake) {
  client self = open_client(mistake);
  trip(&self, 0, HC_DESCRIPTOR_BEGIN, 0, 0);
  __builtin_trap();
}

// One message without end, in the fewest instructions: for the phase protocol with no mailbox,
// and with no regard for memory order.
KERNEL void ramble(void) {
  const client opened = open_client(""), *self = &opened;
  __auto_type slot = PAYLOAD->slots;
  __auto_type device = AT(uint32_t, PHASE->device_phases);
  __auto_type host = AT(uint32_t, PHASE->host_phases);
  __auto_type signal = AT(hc_signal, PHASE->doorbell);
  const uint64_t full[HC_SLOT_DATA_WORDS] = {0};
  slot->descriptor = trip(self, 0, HC_DESCRIPTOR_BEGIN, full, HC_SLOT_DATA_WORDS);
  for (uint32_t phase = 0;; phase ^= 1) {
    *device = phase;
    __atomic_fetch_add(&signal->value, 1, __ATOMIC_RELAXED);
    while (*host != phase)
      __builtin_amdgcn_s_sleep(1);
  }
}

typedef struct message {
  uint64_t control;
  char format[16];
  uint64_t arguments[4];
} message;

// Sends the first `count` words of a message, and keeps the reply.
KERNEL void say(unsigned count, uint64_t control, const char *format, uint64_t first,
                uint64_t second, int64_t *reply) {
  message sent = {.control = control, .arguments = {first, second}};
  for (unsigned i = 0; i < sizeof sent.format && format[i]; ++i)
    sent.format[i] = format[i];
  client self = open_client("");
  *reply = trip(&self, 0, WHOLE, &sent.control, count);
  give_back(&self);
}
