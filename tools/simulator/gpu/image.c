// Maps and relocates a code object, and disassembles its code as it is reached.
#include "simulator/gpu/image.h"

#include "simulator/gpu/decode.h"

#include <elf.h>
#include <inttypes.h>
#include <llvm-c/Disassembler.h>
#include <llvm-c/Target.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>

enum { MAX_IMAGE_GIB = 4, RELOCATION_ABS64 = 3, RELOCATION_RELATIVE64 = 13 };

__attribute__((format(printf, 2, 3))) static bool refuse(sim_error *error, const char *format,
                                                         ...) {
  va_list arguments;
  va_start(arguments, format);
  error->status = SIM_BAD_INPUT;
  vsnprintf(error->text, sizeof error->text, format, arguments);
  va_end(arguments);
  return false;
}

static bool read_object(sim_image *image, const void *bytes, size_t size, sim_error *error) {
  image->file = malloc(size + 1);
  if (!image->file)
    return refuse(error, "out of memory");
  memcpy(image->file, bytes, size);
  co_object *object = &image->object;
  co_error cause;
  if (!co_read(image->file, size, object, &cause))
    return refuse(error, "%s", cause.message);
  if (!object->linked)
    return refuse(error, "the code object is not linked; link it with ld.lld -shared");
  image->gpu = sim_find_gpu(object->processor);
  return image->gpu ||
         refuse(error, "the simulator does not run %s; 'hcprintf run --help' lists the GPUs",
                object->processor);
}

static bool map_segments(sim_image *image, sim_error *error) {
  const co_object *object = &image->object;
  uint64_t size = 0;
  for (size_t i = 0; i < object->segment_count; ++i) {
    if (object->segments[i].address < size)
      return refuse(error, "corrupt: segments overlap or are out of order");
    size = object->segments[i].address + object->segments[i].memory_size;
  }
  if (size == 0 || size > (uint64_t)MAX_IMAGE_GIB << 30)
    return refuse(error, "the segments must span between 1 byte and %d GiB", MAX_IMAGE_GIB);
  uint8_t *base = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (base == MAP_FAILED)
    return refuse(error, "out of memory");
  image->extent = (sim_range){(uintptr_t)base, size};
  for (size_t i = 0; i < object->segment_count; ++i) {
    const co_segment *segment = &object->segments[i];
    memcpy(base + segment->address, segment->data, segment->file_size);
    if (!(segment->flags & PF_X))
      continue;
    if (image->code.size || segment->address % 4)
      return refuse(error, "the code must be in one aligned segment");
    image->code = (sim_range){(uintptr_t)base + segment->address, segment->file_size / 4 * 4};
  }
  image->decoded = calloc(image->code.size / 4 + 1, sizeof *image->decoded);
  return image->decoded || refuse(error, "out of memory");
}

static bool relocate(sim_image *image, const co_relocation *relocation, sim_error *error) {
  const co_symbol *symbol = &relocation->symbol;
  uint64_t value = (uint64_t)relocation->addend;
  if (relocation->type == RELOCATION_RELATIVE64)
    value += image->extent.address;
  else if (relocation->type != RELOCATION_ABS64)
    return refuse(error, "unsupported relocation type %u", relocation->type);
  else if (symbol->defined)
    value += symbol->value + (symbol->section == SHN_ABS ? 0 : image->extent.address);
  else if (symbol->binding != STB_WEAK)
    return refuse(error, "undefined symbol: %s", symbol->name);
  if (relocation->address >= image->extent.size ||
      image->extent.size - relocation->address < sizeof value)
    return refuse(error, "corrupt: a relocation lies outside the segments");
  memcpy((void *)(image->extent.address + relocation->address), &value, sizeof value);
  return true;
}

sim_image *sim_image_load(const void *bytes, size_t size, sim_error *error) {
  sim_image *image = calloc(1, sizeof *image);
  if (!image) {
    refuse(error, "out of memory");
    return NULL;
  }
  pthread_mutex_init(&image->lock, NULL);
  bool loaded = read_object(image, bytes, size, error) && map_segments(image, error);
  for (size_t i = 0; loaded && i < image->object.relocation_count; ++i)
    loaded = relocate(image, &image->object.relocations[i], error);
  if (loaded)
    return image;
  sim_image_free(image);
  return NULL;
}

void sim_image_free(sim_image *image) {
  if (!image)
    return;
  for (size_t i = 0; i < COUNT_OF(image->disassemblers); ++i)
    if (image->disassemblers[i])
      LLVMDisasmDispose(image->disassemblers[i]);
  for (size_t i = 0; image->decoded && i < image->code.size / 4; ++i)
    free(image->decoded[i]);
  free(image->decoded);
  if (image->extent.size)
    munmap((void *)image->extent.address, image->extent.size);
  co_free(&image->object);
  pthread_mutex_destroy(&image->lock);
  free(image->file);
  free(image);
}

bool sim_image_symbol(const sim_image *image, const char *name, sim_range *found) {
  const co_symbol *symbol = co_find_symbol(&image->object, name);
  if (!symbol || !symbol->defined || symbol->value > image->extent.size ||
      symbol->size > image->extent.size - symbol->value)
    return false;
  *found = (sim_range){image->extent.address + symbol->value, symbol->size};
  return true;
}

const sim_gpu *sim_image_gpu(const sim_image *image) { return image->gpu; }
const co_object *sim_image_object(const sim_image *image) { return &image->object; }
sim_range sim_image_extent(const sim_image *image) { return image->extent; }

bool sim_image_region(const sim_image *image, uint64_t address, sim_region *region) {
  for (size_t i = 0; i < image->object.segment_count; ++i) {
    const co_segment *segment = &image->object.segments[i];
    *region =
        (sim_region){.range = {image->extent.address + segment->address, segment->memory_size},
                     .read_only = !(segment->flags & PF_W)};
    if (range_holds(region->range, address))
      return true;
  }
  return false;
}

static const co_symbol *symbol_around(const sim_image *image, uint64_t address, unsigned type) {
  for (size_t i = 0; i < image->object.symbol_count; ++i) {
    const co_symbol *symbol = &image->object.symbols[i];
    if (symbol->type == type &&
        range_holds((sim_range){image->extent.address + symbol->value, symbol->size}, address))
      return symbol;
  }
  return NULL;
}

const co_kernel *sim_image_kernel(const sim_image *image, uint64_t descriptor) {
  const co_symbol *symbol = symbol_around(image, descriptor, STT_OBJECT);
  if (!symbol || image->extent.address + symbol->value != descriptor)
    return NULL;
  for (size_t i = 0; i < image->object.kernel_count; ++i)
    if (strcmp(image->object.kernels[i].symbol, symbol->name) == 0)
      return &image->object.kernels[i];
  return NULL;
}

static void initialize_llvm(void) {
  LLVMInitializeAMDGPUTargetInfo();
  LLVMInitializeAMDGPUTargetMC();
  LLVMInitializeAMDGPUDisassembler();
}

static LLVMDisasmContextRef create_disassembler(const sim_image *image, unsigned lanes) {
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  pthread_once(&once, initialize_llvm);
  char features[64];
  snprintf(features, sizeof features, "+wavefrontsize%u%s", lanes,
           image->gpu->generation >= 11 ? ",+real-true16" : "");
  return LLVMCreateDisasmCPUFeatures("amdgcn-amd-amdhsa", image->object.processor, features, NULL,
                                     0, NULL, NULL);
}

// LLVM 19 prints some 16-bit instructions of later compilers without their choice of high halves.
static bool omits_halves(const sim_image *image, uint32_t word, const char *text) {
  enum { VOP3_ENCODING = 0x35, OP_SEL_BITS = 0x7800 };
  const char *type = strstr(text, "16");
  bool is_16_bit = type && type < text + strcspn(text, " ");
  return image->gpu->generation >= 11 && word >> 26 == VOP3_ENCODING && word & OP_SEL_BITS &&
         is_16_bit && !strstr(text, "op_sel") && !strstr(text, ".h");
}

// Returns the instruction's size, or 0. The caller holds the lock.
static size_t disassemble(sim_image *image, uint64_t address, unsigned lanes, char *text) {
  void **disassembler = &image->disassemblers[lanes == 64];
  if (!*disassembler)
    *disassembler = create_disassembler(image, lanes);
  uint64_t available = image->code.address + image->code.size - address;
  size_t size = *disassembler ? LLVMDisasmInstruction(*disassembler, (uint8_t *)address, available,
                                                      0, text, MAX_INSTRUCTION_TEXT)
                              : 0;
  uint32_t word = *(const uint32_t *)address;
  if (size && !omits_halves(image, word, text))
    return size;
  snprintf(text, MAX_INSTRUCTION_TEXT, ".long 0x%08x", word);
  return 0;
}

const instruction *sim_image_decode(sim_image *image, uint64_t address, unsigned lanes) {
  _Atomic(instruction *) *cached = &image->decoded[(address - image->code.address) / 4];
  pthread_mutex_lock(&image->lock);
  instruction *inst = *cached ? NULL : calloc(1, sizeof *inst);
  if (inst) {
    char text[MAX_INSTRUCTION_TEXT];
    inst->first_word = *(const uint32_t *)address;
    inst->size = (uint8_t)disassemble(image, address, lanes, text);
    sim_decode(text, image->gpu->generation, lanes, inst);
    *cached = inst;
  }
  pthread_mutex_unlock(&image->lock);
  return *cached;
}

void sim_image_describe(sim_image *image, uint64_t address, unsigned lanes, char *text,
                        size_t size) {
  char assembly[MAX_INSTRUCTION_TEXT];
  pthread_mutex_lock(&image->lock);
  disassemble(image, address, lanes, assembly);
  pthread_mutex_unlock(&image->lock);
  const char *trimmed = assembly + strspn(assembly, " \t");
  const co_symbol *function = symbol_around(image, address, STT_FUNC);
  uint64_t listed = address - image->extent.address;
  if (function)
    snprintf(text, size, "address 0x%" PRIx64 " (%.200s+0x%" PRIx64 "): %s", listed, function->name,
             listed - function->value, trimmed);
  else
    snprintf(text, size, "address 0x%" PRIx64 ": %s", listed, trimmed);
}
