add_library(hcprintf_listener STATIC
            doorbell.c format.c listener.c memory.c messages.c packets.c phase.c stack.c)
target_link_libraries(hcprintf_listener PRIVATE hcprintf_text)
