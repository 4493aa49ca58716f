# True if a report of `inspect --json` has the fields of release 0.1.0, each with its type.
def has_fields($fields):
  . as $record | $fields | to_entries
  | all(.key as $key | .value as $types
        | ($record | has($key)) and ($record[$key] | type | IN($types | splits(" "))));
def each(list; check): list | length > 0 and all(check);

has_fields({file: "string", code_objects: "array", faults: "array"})
and each(.code_objects;
  has_fields({bundle: "number null", target: "string", version: "number", linked: "boolean",
              kernels: "array", undefined_print_symbols: "array", other_undefined_symbols: "array"})
  and each(.kernels;
    has_fields({name: "string", hostcall_buffer: "boolean", printf_buffer: "boolean",
                sgprs: "number", vgprs: "number", agprs: "number", wave_size: "number",
                scratch_bytes: "number", dynamic_stack: "boolean", lds_bytes: "number",
                kernarg_bytes: "number", hidden_arguments: "array"})))
and each([.code_objects[].kernels[].hidden_arguments[]];
  has_fields({kind: "string", offset: "number", size: "number"}))
