// What a code object holds for a host that chooses its prints at launch, or serves them. This is a
// stored format: any change to a layout or a meaning needs a new HC_TABLE_VERSION.
//
// Freestanding: the pass, the device runtime and the host tools all include it.
#ifndef HCPRINTF_TABLE_H
#define HCPRINTF_TABLE_H

#include <stdint.h>

// How the names of the code object's variables start. Each module that was built with
// control=launch has one table, and each print has a counter, which is all zeros when it starts.
#define HC_TABLE_SYMBOL "hcprintf.table."
#define HC_COUNTER_SYMBOL "hcprintf.counter."
// With host=own: the address of an hc_phase_buffer, or 0 while nothing serves the prints.
#define HC_BUFFER_SYMBOL "hcprintf.buffer"
// Starts the entry in `.comment` of each lowered module: "hcprintf VERSION (OPTIONS)".
#define HC_IDENT "hcprintf "

// With host=own and join=lines, a message is a piece of a line. Its format is HC_PIECE_START, whose
// numbers name the thread, then the line's prefix, HC_PIECE_TEXT, and the print's own format.
// printf's result counts the prefix and the text, and nothing of the two marks.
#define HC_PIECE_START "\036\037%jx%jx%jx\037"
#define HC_PIECE_TEXT "\036"
// Only the host knows where such a line starts, so it applies the limit. If there is one, this
// follows HC_PIECE_START, and then the site's identity and the limit, in hexadecimal, each with a
// comma after it.
#define HC_PIECE_LIMIT "\035"
enum { HC_PIECE_WORDS = 3 };

enum { HC_TABLE_MAGIC = 0x54504348, HC_TABLE_VERSION = 1, HC_DIMENSIONS = 3 };

typedef enum hc_only {
  HC_ONLY_ALL,
  HC_ONLY_WAVE,
  HC_ONLY_BLOCK,
  HC_ONLY_GRID,
  HC_ONLY_NONE
} hc_only;

typedef struct hc_range {
  uint64_t first, last;
} hc_range;

// Which threads print, and how often. All that is not chosen has the widest range.
typedef struct hc_settings {
  hc_range blocks[HC_DIMENSIONS], threads[HC_DIMENSIONS], index;
  uint32_t only;  // An hc_only.
  uint32_t limit; // 0 for none.
} hc_settings;

// The parts of a prefix.
enum {
  HC_PREFIX_LOCATION = 1,
  HC_PREFIX_THREAD = 2,
  HC_PREFIX_CLOCK = 4,
  HC_PREFIX_FUNCTION = 8,
  HC_PREFIX_PIECE = 16,
};

// The kinds of print. An ordinary one has none of these.
enum {
  HC_SITE_CHARACTER = 2,   // Of putchar and its like.
  HC_SITE_ASSERT = 4,      // The message of a failed assert.
  HC_SITE_TRAP = 8,        // The report of a trap.
  HC_SITE_LAST_WORDS = 64, // The thread can only die after it.
  // A report that is awake only while a filter or a selector is in force.
  HC_SITE_IF_FILTERED = 128,
  // No filter or selector holds these back.
  HC_SITE_DYING = HC_SITE_ASSERT | HC_SITE_TRAP | HC_SITE_LAST_WORDS,
};

// From the start of the table. A string ends in a NUL, and is empty where nothing is known.
typedef uint32_t hc_offset;

// One copy of a print. Inlining and unrolling make several, which have the same `identity`.
typedef struct hc_site {
  uint64_t identity;
  hc_offset file, function, scoped_function, format; // Strings, as the source has them.
  hc_offset path;                                    // The file with its folder.
  uint32_t line;                                     // 0 where unknown.
  uint32_t kind;                                     // HC_SITE_* bits.
  uint32_t holder;                                   // The index of the function that holds it.
  // room <= sent <= end. The format that the host gets is from `sent` to its NUL at `end`, and the
  // room before it is for the prefix. Eight more bytes of the table follow `end`.
  hc_offset room, sent, end;
  uint32_t padding;

  // The rest follows from the options.
  uint32_t is_awake;
  hc_offset start;        // Of the prefix, which ends at `sent`.
  uint32_t prefix_parts;  // HC_PREFIX_* bits.
  uint32_t prefix_length; // What the prefix prints apart from its numbers.
} hc_site;

enum { HC_FUNCTION_KERNEL = 1 };

// A function that may lead to a print. Those of one `symbol` are the same in every table.
typedef struct hc_function {
  hc_offset symbol; // Empty for a local one. "*" stands for every call through a pointer.
  hc_offset name;   // As the source has it, with its scope and template arguments.
  uint32_t flags;   // HC_FUNCTION_* bits.
} hc_function;

typedef struct hc_call {
  uint32_t caller, callee; // Indices of functions.
} hc_call;

// Each array is aligned for its items.
typedef struct hc_table {
  uint32_t magic, version;
  uint32_t size;     // Of all that follows too.
  hc_offset options; // A string: those that the module was built with.
  hc_offset sites, functions, calls;
  uint32_t site_count, function_count, call_count;
  hc_settings settings;
} hc_table;

#endif
