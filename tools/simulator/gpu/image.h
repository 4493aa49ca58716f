// A loaded code object, with its cache of decoded instructions.
#ifndef HCPRINTF_SIM_IMAGE_H
#define HCPRINTF_SIM_IMAGE_H

#include "simulator/gpu/instruction.h"
#include "simulator/gpu/sim.h"

#include <pthread.h>
#include <stdatomic.h>

struct sim_image {
  void *file;
  co_object object;
  const sim_gpu *gpu;
  sim_range extent, code;
  _Atomic(instruction *) *decoded; // One for each word of `code`.
  pthread_mutex_t lock;            // Guards the disassemblers and additions to `decoded`.
  void *disassemblers[2];          // For wave32 and wave64.
};

enum { MAX_INSTRUCTION_TEXT = 256 };

// `address` must be a word of the image's code. NULL if memory runs out.
const instruction *sim_image_decode(sim_image *image, uint64_t address, unsigned lanes);
// "address 0x1710 (function+0x10): s_trap 2", with the address as a disassembler lists it.
void sim_image_describe(sim_image *image, uint64_t address, unsigned lanes, char *text,
                        size_t size);
bool sim_image_region(const sim_image *image, uint64_t address, sim_region *region);

#endif
