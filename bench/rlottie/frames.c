// Prints the processor time that rlottie takes for a 1080p frame of a file, on average.
#include <rlottie_capi.h>
#include <stdio.h>
#include <time.h>

enum { width = 1920, height = 1080 };

static uint32_t pixels[width * height];

int main(int argc, char **argv) {
	Lottie_Animation *animation = argc == 2 ? lottie_animation_from_file(argv[1]) : NULL;
	if (animation == NULL) {
		return 1;
	}
	size_t frames = lottie_animation_get_totalframe(animation);
	clock_t began = clock();
	for (size_t i = 0; i < frames; i++) {
		lottie_animation_render(animation, i, pixels, width, height, width * sizeof *pixels);
	}
	printf("%.9fs", (double)(clock() - began) / CLOCKS_PER_SEC / frames);
	return 0;
}
