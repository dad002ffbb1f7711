/* Frames follow the system's clock and the sound card follows its own. Left alone, the queue between them would
 * run dry and crackle, or grow into an echo; so the console is asked for a few more or fewer samples. */
#include "tools/host/window_state.h"

enum { DEVICE_SAMPLES = 512, WANTED_SAMPLES = CONSOLE_SAMPLE_RATE / 20, MOST_SAMPLES = 4 * WANTED_SAMPLES };
/* Half a percent is a twelfth of a semitone, and goes unheard. */
#define MOST_STRETCH 0.005

void window_open_speaker(Window *window) {
    const Sdl *sdl = &window->sdl;
    SDL_AudioSpec format = {
        .freq = CONSOLE_SAMPLE_RATE, .format = AUDIO_S16SYS, .channels = 1, .samples = DEVICE_SAMPLES};
    if (!sdl->InitSubSystem(SDL_INIT_AUDIO)) window->speaker = sdl->OpenAudioDevice(NULL, 0, &format, NULL, 0);
    if (window->speaker) sdl->PauseAudioDevice(window->speaker, 0);
}

double window_play(Window *window, Sound sound) {
    static const int16_t silence[WANTED_SAMPLES];
    const Sdl *sdl = &window->sdl;
    if (!window->speaker) return 1;
    size_t queued = sdl->GetQueuedAudioSize(window->speaker) / sizeof *sound.samples;
    if (!queued || queued > MOST_SAMPLES) {
        sdl->ClearQueuedAudio(window->speaker);
        sdl->QueueAudio(window->speaker, silence, sizeof silence);
        window->queued_samples = (double)(queued = WANTED_SAMPLES);
    }
    sdl->QueueAudio(window->speaker, sound.samples, (Uint32)(sound.count * sizeof *sound.samples));
    window->queued_samples += ((double)queued - window->queued_samples) / 16;
    double shortfall = 2 * (WANTED_SAMPLES - window->queued_samples) / WANTED_SAMPLES;
    return 1 + MOST_STRETCH * MAX(-1, MIN(shortfall, 1));
}
