#include "ir/ir.h"

#include <llvm-c/DebugInfo.h>
#include <string.h>

enum { SCOPE_OPERAND = 1, NAME_OPERAND = 2 }; // Of a scope in the debug information.

// Clang wraps some traps in a made-up inlined call that has no line.
static LLVMMetadataRef with_line(LLVMMetadataRef frame) {
  while (frame && !LLVMDILocationGetLine(frame) && LLVMDILocationGetInlinedAt(frame))
    frame = LLVMDILocationGetInlinedAt(frame);
  return frame;
}

LLVMMetadataRef place_of(LLVMValueRef instruction) {
  return with_line(LLVMInstructionGetDebugLoc(instruction));
}

LLVMMetadataRef caller_of(LLVMMetadataRef frame) {
  return with_line(LLVMDILocationGetInlinedAt(frame));
}

location location_at(LLVMMetadataRef frame) {
  LLVMMetadataRef file = frame ? LLVMDIScopeGetFile(LLVMDILocationGetScope(frame)) : NULL;
  if (!file)
    return (location){0};
  unsigned length, folder_length;
  const char *name = LLVMDIFileGetFilename(file, &length);
  const char *folder = LLVMDIFileGetDirectory(file, &folder_length);
  return (location){{name, length},
                    LLVMDILocationGetLine(frame),
                    LLVMDILocationGetColumn(frame),
                    {folder, folder_length}};
}

span path_of(arena *pool, location place) {
  if (!place.folder.length || span_starts_with(place.file, "/"))
    return place.file;
  const char *folder = span_copy(pool, place.folder), *file = span_copy(pool, place.file);
  for (char *last; span_starts_with(span_of(file), "../") && (last = strrchr(folder, '/'));
       file += strlen("../"))
    *last = '\0';
  text path = text_new(pool);
  text_printf(&path, "%s/%s", folder, file + (span_starts_with(span_of(file), "./") ? 2 : 0));
  return text_span(&path);
}

location location_of(LLVMValueRef value) {
  if (!LLVMIsAFunction(value))
    return location_at(place_of(value));
  unsigned length = 0;
  const char *name = LLVMGetDebugLocFilename(value, &length);
  return (location){{name, length}, .line = LLVMGetDebugLocLine(value)};
}

span frame_name(LLVMValueRef instruction, LLVMMetadataRef frame) {
  LLVMContextRef context = LLVMGetTypeContext(LLVMTypeOf(instruction));
  LLVMValueRef scope = frame ? LLVMMetadataAsValue(context, LLVMDILocationGetScope(frame)) : NULL;
  while (scope && LLVMGetMetadataKind(LLVMValueAsMetadata(scope)) != LLVMDISubprogramMetadataKind)
    scope = LLVMGetOperand(scope, SCOPE_OPERAND);
  return scope ? string_in_node(scope, NAME_OPERAND) : span_of("");
}

// IR does not say, so this goes by the path.
bool is_system_header(span file) {
  static const char *const FOLDERS[] = {"usr/include/", "include/hip/", "include/c++/",
                                        "lib/clang/"};
  arena pool = {0};
  const char *path = span_copy(&pool, file);
  bool is_found = strstr(path, "opt/rocm") && strstr(path, "/include/");
  for (size_t i = 0; i < sizeof FOLDERS / sizeof *FOLDERS; ++i)
    is_found |= strstr(path, FOLDERS[i]) != NULL;
  arena_free(&pool);
  return is_found;
}
