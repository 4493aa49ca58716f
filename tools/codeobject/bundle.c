#include "codeobject/bundle.h"
#include "codeobject/reader.h"

#include <stdlib.h>
#include <string.h>
#include <zlib.h>
#include <zstd.h>

#define PLAIN_MAGIC "__CLANG_OFFLOAD_BUNDLE__"
#define COMPRESSED_MAGIC "CCOB"
enum { METHOD_ZLIB = 0, METHOD_ZSTD = 1, HASH_BYTES = 8, MAX_ID_BYTES = 255 };

// Files that are often taken for device code.
static const struct {
  const char *magic;
  const char *advice;
} lookalikes[] = {
    {"BC\xc0\xde", "LLVM bitcode, not machine code: compile and link it first"},
    {"!<arch>\n", "a static library: use one of its members, or the linked program"},
};

typedef struct walk {
  co_visitor visit;
  void *context;
  co_error *error;
  unsigned bundles;
  bool found;
} walk;

typedef struct bytes {
  const uint8_t *data;
  size_t size;
} bytes;

static bool starts_with(bytes input, const char *magic) {
  return input.size >= strlen(magic) && memcmp(input.data, magic, strlen(magic)) == 0;
}

// Reads a little-endian number at *at, and moves past it.
static bool take(bytes input, uint64_t *at, unsigned width, uint64_t *value) {
  if (!co_fits(*at, width, input.size))
    return false;
  *value = 0;
  for (unsigned i = 0; i < width; ++i)
    *value |= (uint64_t)input.data[(*at)++] << 8 * i;
  return true;
}

static bool cut_short(walk *state) {
  return co_fail(state->error, "cut short or corrupt: offload bundle %u ends past its data",
                 state->bundles);
}

static void visit_entry(walk *state, bytes id, bytes image) {
  char name[MAX_ID_BYTES + 1] = {0};
  memcpy(name, id.data, id.size < MAX_ID_BYTES ? id.size : MAX_ID_BYTES);
  if (!strstr(name, "-amdgcn-"))
    return;
  state->found = true;
  state->visit(&(co_entry){image.data, image.size, state->bundles, name}, state->context);
}

// These two read the bundle at the start of `input`, and set *end to its length.
static bool read_plain(walk *state, bytes input, uint64_t *end) {
  uint64_t at = strlen(PLAIN_MAGIC), count, total = 0;
  if (!take(input, &at, 8, &count))
    return cut_short(state);
  *end = 0;
  for (; count; --count) {
    uint64_t offset, size, id_size;
    if (!take(input, &at, 8, &offset) || !take(input, &at, 8, &size) ||
        !take(input, &at, 8, &id_size) || !co_fits(at, id_size, input.size) ||
        !co_fits(offset, size, input.size))
      return cut_short(state);
    *end = offset + size > *end ? offset + size : *end;
    total += size;
    if (total > *end)
      return co_fail(state->error, "corrupt: entries of offload bundle %u overlap", state->bundles);
    visit_entry(state, (bytes){input.data + at, id_size}, (bytes){input.data + offset, size});
    at += id_size;
  }
  *end = at > *end ? at : *end;
  return true;
}

// Shortens `packed` to the part that it used.
static bool unpack(uint64_t method, bytes *packed, uint8_t *to, size_t size) {
  if (method == METHOD_ZSTD) {
    packed->size = ZSTD_findFrameCompressedSize(packed->data, packed->size);
    return !ZSTD_isError(packed->size) &&
           ZSTD_decompress(to, size, packed->data, packed->size) == size;
  }
  uLongf length = size, used = packed->size;
  bool ok = method == METHOD_ZLIB && uncompress2(to, &length, packed->data, &used) == Z_OK;
  packed->size = used;
  return ok && length == size;
}

static bool read_compressed(walk *state, bytes input, uint64_t *end) {
  uint64_t at = strlen(COMPRESSED_MAGIC), version, method, size;
  if (!take(input, &at, 2, &version) || !take(input, &at, 2, &method))
    return cut_short(state);
  if (version < 1 || version > 3)
    return co_fail(state->error, "compressed bundle version %u is not supported, only 1 to 3",
                   (unsigned)version);
  // Version 1 does not give its length, and ends where its compressed stream does.
  unsigned width = version == 3 ? 8 : 4;
  *end = input.size;
  if ((version > 1 && !take(input, &at, width, end)) || !take(input, &at, width, &size) ||
      *end > input.size || *end < at + HASH_BYTES)
    return cut_short(state);
  if (size > (uint64_t)CO_MAX_UNPACKED_MIB << 20)
    return co_fail(state->error, "offload bundle %u unpacks to more than the limit of %d MiB",
                   state->bundles, CO_MAX_UNPACKED_MIB);
  uint8_t *data = malloc(size ? size : 1);
  if (!data)
    return co_fail(state->error, "out of memory");
  at += HASH_BYTES;
  bytes plain = {data, size}, packed = {input.data + at, *end - at};
  uint64_t plain_end;
  bool ok = unpack(method, &packed, data, size) && starts_with(plain, PLAIN_MAGIC)
                ? read_plain(state, plain, &plain_end)
                : co_fail(state->error, "corrupt: cannot unpack offload bundle %u", state->bundles);
  free(data);
  if (version == 1)
    *end = at + packed.size;
  return ok;
}

// The linker joins the bundles of a program's source files, with zeros between them.
static bool read_bundles(walk *state, bytes input) {
  while (input.size) {
    uint64_t length = 1;
    if (input.data[0] != 0) {
      ++state->bundles;
      bool plain = starts_with(input, PLAIN_MAGIC);
      if (!plain && !starts_with(input, COMPRESSED_MAGIC))
        return co_fail(state->error, "corrupt: offload bundle %u has no header", state->bundles);
      if (!(plain ? read_plain : read_compressed)(state, input, &length))
        return false;
    }
    input = (bytes){input.data + length, input.size - length};
  }
  return state->found || co_fail(state->error, "no offload bundle holds an AMDGPU code object");
}

static bool read_host_sections(walk *state, const co_object *host) {
  const co_section *bundles = co_find_section(host, ".hip_fatbin");
  if (bundles && bundles->data)
    return read_bundles(state, (bytes){bundles->data, bundles->size});
  for (size_t i = 0; i < host->section_count; ++i) {
    const char *name = host->sections[i].name;
    if (strcmp(name, ".llvm.offloading") == 0 ||
        strncmp(name, PLAIN_MAGIC, strlen(PLAIN_MAGIC)) == 0)
      return co_fail(state->error, "its device code is not linked yet (-fgpu-rdc): use the "
                                   "linked program");
  }
  return co_fail(state->error, "an ELF file with no AMDGPU code: it has no .hip_fatbin section");
}

static bool read_elf(walk *state, bytes input) {
  co_reader reader;
  co_object host;
  bool ok = co_open(&reader, input.data, input.size, &host, state->error);
  if (ok && reader.header.e_machine == EM_AMDGPU)
    state->visit(&(co_entry){input.data, input.size, 0, ""}, state->context);
  else
    ok = ok && co_read_sections(&reader) && read_host_sections(state, &host);
  co_free(&host);
  return ok;
}

bool co_for_each(const void *file, size_t size, co_visitor visit, void *context, co_error *error) {
  walk state = {.visit = visit, .context = context, .error = error};
  bytes input = {file, size};
  if (size == 0 || starts_with(input, ELFMAG))
    return read_elf(&state, input);
  if (starts_with(input, PLAIN_MAGIC) || starts_with(input, COMPRESSED_MAGIC))
    return read_bundles(&state, input);
  for (size_t i = 0; i < sizeof lookalikes / sizeof *lookalikes; ++i)
    if (starts_with(input, lookalikes[i].magic))
      return co_fail(error, "%s", lookalikes[i].advice);
  return co_fail(error, "not a code object, an offload bundle or a HIP program");
}
