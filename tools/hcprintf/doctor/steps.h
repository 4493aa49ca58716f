// The steps of `hcprintf doctor`.
#ifndef HCPRINTF_TOOLS_DOCTOR_STEPS_H
#define HCPRINTF_TOOLS_DOCTOR_STEPS_H

// What the user asked for, and what the steps so far have found. It owns what is not const.
typedef struct examination {
  const char *compiler;
  const char *gpu; // NULL for the machine's own.
  char *const *flags;
  int flag_count;
  unsigned seconds;

  char *plugin, *launcher;
  char *machine_gpu; // NULL if there is none.
  char *folder;      // For the files below. The last two may be the same.
  char *source, *code, *simulated_code;
} examination;

typedef enum verdict { SKIPPED, PASSED, FAILED } verdict;

typedef struct step {
  const char *name;
  // Leaves one line in `finding`, with the remedy after a failure. The caller frees it.
  verdict (*take)(examination *self, char **finding);
  const char *needs[2]; // Earlier steps that must have passed.
} step;

// Ends with a null name.
extern const step doctor_steps[];

// Removes the files too.
void free_examination(examination *self);

#endif
