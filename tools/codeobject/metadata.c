// The NT_AMDGPU_METADATA notes: MessagePack maps that describe the target and the kernels.
#include "codeobject/reader.h"

#include <msgpack.h>
#include <string.h>

enum { NOTE_METADATA = 32, NOTE_ALIGNMENT = 4 };
static const char note_owner[] = "AMDGPU";

typedef enum field_type { STRING, NUMBER, FLAG } field_type;
typedef enum field_need { OPTIONAL, REQUIRED } field_need;

// A key of a map, and the member that takes its value. A NULL key ends a table.
typedef struct field {
  const char *key;
  field_type type;
  field_need need;
  size_t offset;
} field;

static const field object_fields[] = {
    {"amdhsa.target", STRING, REQUIRED, offsetof(co_object, target)},
    {0},
};

static const field kernel_fields[] = {
    {".name", STRING, REQUIRED, offsetof(co_kernel, name)},
    {".symbol", STRING, REQUIRED, offsetof(co_kernel, symbol)},
    {".kernarg_segment_size", NUMBER, REQUIRED, offsetof(co_kernel, kernarg_size)},
    {".sgpr_count", NUMBER, REQUIRED, offsetof(co_kernel, sgpr_count)},
    {".vgpr_count", NUMBER, REQUIRED, offsetof(co_kernel, vgpr_count)},
    {".agpr_count", NUMBER, OPTIONAL, offsetof(co_kernel, agpr_count)},
    {".private_segment_fixed_size", NUMBER, REQUIRED, offsetof(co_kernel, scratch_size)},
    {".group_segment_fixed_size", NUMBER, REQUIRED, offsetof(co_kernel, lds_size)},
    {".wavefront_size", NUMBER, REQUIRED, offsetof(co_kernel, wave_size)},
    {".max_flat_workgroup_size", NUMBER, REQUIRED, offsetof(co_kernel, max_workgroup_size)},
    {".uses_dynamic_stack", FLAG, OPTIONAL, offsetof(co_kernel, dynamic_stack)},
    {0},
};

static const field argument_fields[] = {
    {".name", STRING, OPTIONAL, offsetof(co_argument, name)},
    {".value_kind", STRING, REQUIRED, offsetof(co_argument, value_kind)},
    {".offset", NUMBER, REQUIRED, offsetof(co_argument, offset)},
    {".size", NUMBER, REQUIRED, offsetof(co_argument, size)},
    {0},
};

static const msgpack_object *lookup(const msgpack_object *map, const char *key) {
  if (map->type != MSGPACK_OBJECT_MAP)
    return NULL;
  for (uint32_t i = 0; i < map->via.map.size; ++i) {
    const msgpack_object_kv *entry = &map->via.map.ptr[i];
    if (entry->key.type == MSGPACK_OBJECT_STR && entry->key.via.str.size == strlen(key) &&
        memcmp(entry->key.via.str.ptr, key, strlen(key)) == 0)
      return &entry->val;
  }
  return NULL;
}

static bool bad_value(co_reader *reader, const char *key) {
  return co_fail(reader->error, "corrupt metadata: %s has a value of the wrong kind", key);
}

static const char *copy_string(co_reader *reader, const char *text, size_t length) {
  char *copy = co_allocate(reader, length + 1, 1);
  return copy ? memcpy(copy, text, length) : NULL;
}

static bool store(co_reader *reader, const field *entry, const msgpack_object *value, void *to) {
  if (entry->type == STRING && value->type == MSGPACK_OBJECT_STR) {
    const char *copy = copy_string(reader, value->via.str.ptr, value->via.str.size);
    *(const char **)to = copy;
    return copy != NULL;
  }
  if (entry->type == NUMBER && value->type == MSGPACK_OBJECT_POSITIVE_INTEGER &&
      value->via.u64 <= UINT32_MAX) {
    *(uint32_t *)to = (uint32_t)value->via.u64;
    return true;
  }
  if (entry->type == FLAG && value->type == MSGPACK_OBJECT_BOOLEAN) {
    *(bool *)to = value->via.boolean;
    return true;
  }
  return bad_value(reader, entry->key);
}

static bool read_fields(co_reader *reader, const msgpack_object *map, const field *fields,
                        void *record) {
  for (const field *entry = fields; entry->key; ++entry) {
    const msgpack_object *value = lookup(map, entry->key);
    if (!value && entry->need == REQUIRED)
      return co_fail(reader->error, "corrupt metadata: %s is missing", entry->key);
    if (value && !store(reader, entry, value, (char *)record + entry->offset))
      return false;
  }
  return true;
}

// A missing list is an empty one.
static bool read_list(co_reader *reader, const msgpack_object *map, const char *key,
                      msgpack_object_array *list) {
  const msgpack_object *value = lookup(map, key);
  *list = (msgpack_object_array){0};
  if (value && value->type != MSGPACK_OBJECT_ARRAY)
    return bad_value(reader, key);
  if (value)
    *list = value->via.array;
  return true;
}

static bool read_kernel(co_reader *reader, const msgpack_object *map, co_kernel *kernel) {
  msgpack_object_array list;
  if (!read_fields(reader, map, kernel_fields, kernel) || !read_list(reader, map, ".args", &list))
    return false;
  kernel->arguments = co_allocate(reader, list.size, sizeof(co_argument));
  if (!kernel->arguments)
    return false;
  kernel->argument_count = list.size;
  for (uint32_t i = 0; i < list.size; ++i) {
    co_argument *argument = &kernel->arguments[i];
    *argument = (co_argument){.name = "", .value_kind = ""};
    if (!read_fields(reader, &list.ptr[i], argument_fields, argument))
      return false;
    if (!co_fits(argument->offset, argument->size, kernel->kernarg_size))
      return co_fail(reader->error, "corrupt metadata: argument %u of %s lies outside its %u bytes",
                     i, kernel->name, kernel->kernarg_size);
    argument->hidden = strncmp(argument->value_kind, "hidden_", strlen("hidden_")) == 0;
  }
  return true;
}

// The array doubles whenever its count reaches a power of two.
static co_kernel *add_kernel(co_reader *reader) {
  co_object *object = reader->object;
  size_t count = object->kernel_count;
  if ((count & (count - 1)) == 0) {
    co_kernel *grown = co_allocate(reader, count ? 2 * count : 1, sizeof(co_kernel));
    if (!grown)
      return NULL;
    if (count)
      memcpy(grown, object->kernels, count * sizeof(co_kernel));
    object->kernels = grown;
  }
  return &object->kernels[object->kernel_count++];
}

static bool read_document(co_reader *reader, const msgpack_object *root) {
  msgpack_object_array list;
  if (!read_fields(reader, root, object_fields, reader->object) ||
      !read_list(reader, root, "amdhsa.kernels", &list))
    return false;
  for (uint32_t i = 0; i < list.size; ++i) {
    co_kernel *kernel = add_kernel(reader);
    if (!kernel || !read_kernel(reader, &list.ptr[i], kernel))
      return false;
  }
  return true;
}

static bool read_note(co_reader *reader, const uint8_t *data, size_t size) {
  msgpack_unpacked unpacked;
  msgpack_unpacked_init(&unpacked);
  bool ok = msgpack_unpack_next(&unpacked, (const char *)data, size, NULL) == MSGPACK_UNPACK_SUCCESS
                ? read_document(reader, &unpacked.data)
                : co_fail(reader->error, "corrupt metadata: it is not valid MessagePack");
  msgpack_unpacked_destroy(&unpacked);
  return ok;
}

static uint64_t padded(uint64_t size) {
  return (size + NOTE_ALIGNMENT - 1) / NOTE_ALIGNMENT * NOTE_ALIGNMENT;
}

// The linker keeps one note for each object that it joined.
static bool read_notes(co_reader *reader, const co_section *section) {
  Elf64_Nhdr note;
  for (uint64_t at = 0; co_fits(at, sizeof note, section->size);) {
    memcpy(&note, section->data + at, sizeof note);
    uint64_t owner = at + sizeof note;
    uint64_t body = owner + padded(note.n_namesz);
    if (!co_fits(body, note.n_descsz, section->size))
      return co_fail(reader->error, "corrupt: a note ends past its section");
    if (note.n_type == NOTE_METADATA && note.n_namesz == sizeof note_owner &&
        memcmp(section->data + owner, note_owner, sizeof note_owner) == 0 &&
        !read_note(reader, section->data + body, note.n_descsz))
      return false;
    at = body + padded(note.n_descsz);
  }
  return true;
}

static bool split_target(co_reader *reader) {
  co_object *object = reader->object;
  const char *processor = strstr(object->target, "-gfx");
  if (!processor)
    return co_fail(reader->error, "the target '%s' names no GPU", object->target);
  size_t length = strcspn(++processor, ":");
  object->features = processor + length + (processor[length] == ':');
  object->processor = copy_string(reader, processor, length);
  return object->processor != NULL;
}

bool co_read_metadata(co_reader *reader) {
  const co_object *object = reader->object;
  for (size_t i = 0; i < object->section_count; ++i)
    if (object->sections[i].type == SHT_NOTE && !read_notes(reader, &object->sections[i]))
      return false;
  if (!object->target)
    return co_fail(reader->error, "the code object has no metadata note");
  return split_target(reader);
}
