// user.hip:6: trap (bounds: past the end) in row, block 0,0,0 thread 1,0,0
//     within /usr/include/c++/v1/span:340 in operator[]
//     called from user.hip:20 in kernel
#include "expand/expand.h"

// The innermost frame that is the user's, or else the innermost.
static LLVMMetadataRef find_headline(LLVMValueRef call) {
  for (LLVMMetadataRef frame = place_of(call); frame; frame = caller_of(frame))
    if (!is_system_header(location_at(frame).file))
      return frame;
  return place_of(call);
}

static void add_other_frames(arena *pool, text *to, LLVMValueRef call, LLVMMetadataRef headline) {
  const char *relation = "within";
  for (LLVMMetadataRef frame = place_of(call); frame; frame = caller_of(frame)) {
    if (frame == headline) {
      relation = "called from";
      continue;
    }
    text_printf(to, "    %s ", relation);
    write_place(to, span_copy(pool, location_at(frame).file), location_at(frame).line);
    text_printf(to, " in %s\n", span_copy(pool, plain_name(frame_name(call, frame))));
  }
}

span compose_report(lowering *l, arena *pool, LLVMValueRef call, site *s) {
  LLVMMetadataRef headline = find_headline(call);
  if (headline != place_of(call)) {
    s->file = span_copy(&l->pool, location_at(headline).file);
    s->path = span_copy(&l->pool, path_of(pool, location_at(headline)));
    s->line = location_at(headline).line;
    s->scoped_function = span_copy(&l->pool, frame_name(call, headline));
    s->function = span_copy(&l->pool, plain_name(span_of(s->scoped_function)));
    s->identity = span_hash(s->identity + s->line, span_of(s->file));
  }
  text first = text_new(pool);
  text frames = text_new(pool);
  text format = text_new(pool);
  write_place(&first, s->file, s->line);
  text_printf(&first, ": %s in %s, ", s->format, s->function);
  add_other_frames(pool, &frames, call, headline);
  text_add_literal(&format, text_span(&first));
  text_add(&format, span_of(THREAD_FORMAT "\n"));
  text_add_literal(&format, text_span(&frames));
  return text_span(&format);
}
