// The ELF container. Records are copied out, because the image may be unaligned.
#include "codeobject/reader.h"

#include <msgpack.h>
#include <string.h>

static bool check_extent(co_reader *reader, const char *what, uint64_t offset, uint64_t length) {
  return co_fits(offset, length, reader->size) ||
         co_fail(reader->error, "cut short or corrupt: %s ends past the file's %zu bytes", what,
                 reader->size);
}

bool co_open(co_reader *reader, const void *image, size_t size, co_object *object,
             co_error *error) {
  *object = (co_object){0};
  *reader = (co_reader){.image = image, .size = size, .object = object, .error = error};
  if (size == 0)
    return co_fail(error, "the file is empty");
  if (size < SELFMAG || memcmp(image, ELFMAG, SELFMAG) != 0)
    return co_fail(error, "not a code object: it is not an ELF file");
  if (!check_extent(reader, "the ELF header", 0, sizeof reader->header))
    return false;
  memcpy(&reader->header, image, sizeof reader->header);
  if (reader->header.e_ident[EI_CLASS] != ELFCLASS64 ||
      reader->header.e_ident[EI_DATA] != ELFDATA2LSB)
    return co_fail(error, "not a 64-bit little-endian ELF file");
  object->memory = msgpack_zone_new(MSGPACK_ZONE_CHUNK_SIZE);
  return object->memory || co_fail(error, "out of memory");
}

bool co_read_segments(co_reader *reader) {
  const Elf64_Ehdr *header = &reader->header;
  co_object *object = reader->object;
  if (header->e_phnum && header->e_phentsize != sizeof(Elf64_Phdr))
    return co_fail(reader->error, "corrupt: program headers of %u bytes", header->e_phentsize);
  if (!check_extent(reader, "the program header table", header->e_phoff,
                    header->e_phnum * sizeof(Elf64_Phdr)))
    return false;
  object->segments = co_allocate(reader, header->e_phnum, sizeof(co_segment));
  if (!object->segments)
    return false;
  for (size_t i = 0; i < header->e_phnum; ++i) {
    Elf64_Phdr raw;
    memcpy(&raw, reader->image + header->e_phoff + i * sizeof raw, sizeof raw);
    if (raw.p_type != PT_LOAD)
      continue;
    if (!check_extent(reader, "a segment", raw.p_offset, raw.p_filesz))
      return false;
    if (raw.p_filesz > raw.p_memsz || !co_fits(raw.p_vaddr, raw.p_memsz, UINT64_MAX))
      return co_fail(reader->error, "corrupt: segment %zu has an impossible size", i);
    object->segments[object->segment_count++] = (co_segment){.data = reader->image + raw.p_offset,
                                                             .file_size = raw.p_filesz,
                                                             .memory_size = raw.p_memsz,
                                                             .address = raw.p_vaddr,

                                                             .flags = raw.p_flags};
  }
  return true;
}

// The string at `offset` of section `table`, or NULL with the error set.
static const char *string_at(co_reader *reader, size_t table, uint64_t offset) {
  if (table < reader->object->section_count) {
    const co_section *strings = &reader->object->sections[table];
    if (strings->type == SHT_STRTAB && offset < strings->size &&
        strings->data[strings->size - 1] == '\0')
      return (const char *)strings->data + offset;
  }
  co_fail(reader->error, "corrupt: a name lies outside its string table");
  return NULL;
}

static Elf64_Shdr section_header(const co_reader *reader, size_t index) {
  Elf64_Shdr raw;
  memcpy(&raw, reader->image + reader->header.e_shoff + index * sizeof raw, sizeof raw);
  return raw;
}

static bool count_sections(co_reader *reader, size_t *count) {
  const Elf64_Ehdr *header = &reader->header;
  const char *what = "the section header table";
  if (header->e_shoff == 0)
    return co_fail(reader->error, "the ELF file has no section headers");
  if (header->e_shentsize != sizeof(Elf64_Shdr))
    return co_fail(reader->error, "corrupt: section headers of %u bytes", header->e_shentsize);
  if (!check_extent(reader, what, header->e_shoff, sizeof(Elf64_Shdr)))
    return false;
  // A count too large for the ELF header is kept in section 0.
  *count = header->e_shnum ? header->e_shnum : (uint32_t)section_header(reader, 0).sh_size;
  return check_extent(reader, what, header->e_shoff, *count * sizeof(Elf64_Shdr));
}

static bool name_sections(co_reader *reader) {
  size_t table = reader->header.e_shstrndx;
  if (table == SHN_XINDEX)
    table = section_header(reader, 0).sh_link;
  for (size_t i = 0; i < reader->object->section_count; ++i) {
    const char *name = string_at(reader, table, section_header(reader, i).sh_name);
    if (!name)
      return false;
    reader->object->sections[i].name = name;
  }
  return true;
}

bool co_read_sections(co_reader *reader) {
  co_object *object = reader->object;
  if (!count_sections(reader, &object->section_count))
    return false;
  object->sections = co_allocate(reader, object->section_count, sizeof(co_section));
  if (!object->sections)
    return false;
  uint64_t total = 0;
  for (size_t i = 0; i < object->section_count; ++i) {
    Elf64_Shdr raw = section_header(reader, i);
    co_section *section = &object->sections[i];
    *section = (co_section){.size = raw.sh_size,
                            .address = raw.sh_addr,
                            .flags = raw.sh_flags,
                            .type = raw.sh_type,
                            .link = raw.sh_link};
    if (raw.sh_type == SHT_NOBITS || raw.sh_type == SHT_NULL)
      continue;
    if (!check_extent(reader, "a section", raw.sh_offset, raw.sh_size))
      return false;
    // Sections that share their bytes would let a small file cost any amount of time.
    total += raw.sh_size;
    if (total > reader->size)
      return co_fail(reader->error, "corrupt: sections overlap");
    section->data = reader->image + raw.sh_offset;
  }
  return name_sections(reader);
}

static bool read_symbol(co_reader *reader, const co_section *table, size_t index,
                        co_symbol *symbol) {
  Elf64_Sym raw;
  if ((table->type != SHT_SYMTAB && table->type != SHT_DYNSYM) || index >= table->size / sizeof raw)
    return co_fail(reader->error, "corrupt: symbol %zu lies outside its table", index);
  memcpy(&raw, table->data + index * sizeof raw, sizeof raw);
  *symbol = (co_symbol){.name = string_at(reader, table->link, raw.st_name),
                        .value = raw.st_value,
                        .size = raw.st_size,
                        .section = raw.st_shndx,
                        .type = ELF64_ST_TYPE(raw.st_info),
                        .binding = ELF64_ST_BIND(raw.st_info),
                        .defined = raw.st_shndx != SHN_UNDEF};
  return symbol->name != NULL;
}

static const co_section *section_of_type(const co_object *object, uint32_t type) {
  for (size_t i = 0; i < object->section_count; ++i)
    if (object->sections[i].type == type)
      return &object->sections[i];
  return NULL;
}

bool co_read_symbols(co_reader *reader) {
  co_object *object = reader->object;
  const co_section *table = section_of_type(object, SHT_SYMTAB);
  if (!table)
    table = section_of_type(object, SHT_DYNSYM);
  if (!table)
    return true;
  size_t count = table->size / sizeof(Elf64_Sym);
  object->symbols = co_allocate(reader, count, sizeof(co_symbol));
  if (!object->symbols)
    return false;
  for (size_t i = 1; i < count; ++i)
    if (!read_symbol(reader, table, i, &object->symbols[object->symbol_count++]))
      return false;
  return true;
}

static size_t dynamic_relocation_count(const co_section *section) {
  bool dynamic = section->type == SHT_RELA && (section->flags & SHF_ALLOC);
  return dynamic ? section->size / sizeof(Elf64_Rela) : 0;
}

static bool read_relocation(co_reader *reader, const co_section *section, size_t index) {
  co_object *object = reader->object;
  Elf64_Rela raw;
  memcpy(&raw, section->data + index * sizeof raw, sizeof raw);
  co_relocation *relocation = &object->relocations[object->relocation_count++];
  *relocation = (co_relocation){.address = raw.r_offset,
                                .addend = raw.r_addend,
                                .type = ELF64_R_TYPE(raw.r_info),
                                .symbol = {.name = ""}};
  if (ELF64_R_SYM(raw.r_info) == STN_UNDEF)
    return true;
  if (section->link >= object->section_count)
    return co_fail(reader->error, "corrupt: relocations name no symbol table");
  return read_symbol(reader, &object->sections[section->link], ELF64_R_SYM(raw.r_info),
                     &relocation->symbol);
}

bool co_read_relocations(co_reader *reader) {
  co_object *object = reader->object;
  size_t total = 0;
  for (size_t i = 0; i < object->section_count; ++i)
    total += dynamic_relocation_count(&object->sections[i]);
  object->relocations = co_allocate(reader, total, sizeof(co_relocation));
  if (!object->relocations)
    return false;
  for (size_t i = 0; i < object->section_count; ++i)
    for (size_t j = 0; j < dynamic_relocation_count(&object->sections[i]); ++j)
      if (!read_relocation(reader, &object->sections[i], j))
        return false;
  return true;
}
