JOBS ?= $(shell nproc)
PREFIX ?= /usr/local
MAKEFLAGS += --no-print-directory

.PHONY: all demo install uninstall deb test plays splits reference bench random fuzz clean

all:
	@scripts/install-packages build
	@cmake -S . -B build --log-level=WARNING
	@cmake --build build -j $(JOBS) --target nespas

demo: all
	@scripts/demo racer

install: all
	@cmake --build build --target generated
	cmake --install build --prefix "$(PREFIX)" --strip

uninstall:
	sed 's|^|$(DESTDIR)|' build/install_manifest.txt | xargs -d '\n' rm -f

deb: all
	@scripts/install-packages deb
	@cmake --build build --target package

test:
	@scripts/install-packages build test
	cmake -S . -B build -DNESPAS_TESTS=ON
	cmake --build build -j $(JOBS)
	ctest --test-dir build -j $(JOBS) --output-on-failure
ifeq ($(wildcard /proc/self),)
	@echo "The second run, under the sanitizers, is skipped: they need /proc to be mounted."
else
	cmake -S . -B build/sanitized -DNESPAS_TESTS=ON -DNESPAS_SANITIZE=ON
	cmake --build build/sanitized -j $(JOBS)
	ctest --test-dir build/sanitized -j $(JOBS) --output-on-failure
endif

splits:
	@scripts/install-packages build test
	@cmake -S . -B build -DNESPAS_TESTS=ON --log-level=WARNING
	@cmake --build build -j $(JOBS) --target nespas film
	cd tests && LONG_SPLITS=1 python3 -B -m unittest library.splits_test

plays: all
	@scripts/install-packages test
	cd tests && WHOLE_PLAYS=1 python3 -B -m unittest docs.examples_test docs.example_boards_test

reference:
	python3 -B scripts/write_reference.py

bench: all
	@scripts/install-packages test
	python3 -B bench/run.py

random: all
	@scripts/install-packages test
	python3 -B tests/random/hunt.py --jobs $(JOBS) --first $(or $(FIRST),0) --count $(or $(COUNT),10000)

fuzz:
	@scripts/install-packages build fuzz
	python3 -B tests/fuzz/run.py --jobs $(JOBS) --seconds $(or $(FUZZ_SECONDS),600) $(FUZZERS)

clean:
	rm -rf build
