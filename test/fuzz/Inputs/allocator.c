// A few bytes of MessagePack or of a compressed bundle can announce gigabytes. Reserving them costs
// nothing in a normal build, but AddressSanitizer would touch them, so here it refuses them.
__attribute__((visibility("default"))) const char *__asan_default_options(void) {
  return "allocator_may_return_null=1:max_allocation_size_mb=64";
}
