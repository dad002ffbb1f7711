/* A debug adapter, by the Debug Adapter Protocol. It has no thread: its owner hands it messages, and lets it work. */
#pragma once

#include "base/file_reader.h"
#include "base/text.h"

typedef struct Adapter Adapter;

typedef struct {
    void *context;
    void (*send)(void *context, const char *content);
    FileReader reader; /* Of the sources and the assets. */
} AdapterHost;

Adapter *adapter_create(Arena *arena, AdapterHost host);
void adapter_destroy(Adapter *adapter);
/* The content of one message. */
void adapter_receive(Adapter *adapter, Bytes content);
/* Runs the game for a frame at most, and tends its window. Gives the milliseconds until it should be called again. */
int adapter_work(Adapter *adapter);
bool adapter_is_finished(const Adapter *adapter);
