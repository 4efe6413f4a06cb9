# A thin layer over CMake. `make run` and `make test` need nothing else done first.
#
#   make         build/wits, optimised
#   make play    build/wits-play too, which has the window
#   make run     open the window, or with no display run a scene and write its picture
#   make web     build/web, the games as static pages
#   make drop-in build/drop-in/wits, all of libwits as wits.h and wits.c
#   make deb     build/wits_VERSION_ARCH.deb
#   make test    the tests
#   make bench   build/wits-bench
#   make lint    the format, each language's linter, and clang's warnings as errors
#   make format  rewrite the sources in the project's format

BUILD ?= build
CMAKE_FLAGS ?=
WEB_CMAKE_FLAGS ?=
JOBS ?= $(shell getconf _NPROCESSORS_ONLN)
MAKEFLAGS += --no-print-directory

configure = cmake -S . -B $(BUILD) --log-level=WARNING $(CMAKE_FLAGS)
compile = cmake --build $(BUILD) --parallel $(JOBS)

.PHONY: all play run web drop-in deb test bench lint format clean

all:
	@tools/packages build
	@$(configure)
	@$(compile) --target wits-cli

play:
	@tools/packages build play
	@$(configure) -DWITS_BUILD_WINDOW=ON
	@$(compile) --target wits-play

ifneq ($(DISPLAY)$(WAYLAND_DISPLAY),)
run: play
	$(BUILD)/wits play
else
run: all
	@echo "There is no display, since DISPLAY is not set, so this runs a scene in place of the window."
	$(BUILD)/wits run content/courtyard.yaml --seconds 20 --picture $(BUILD)/courtyard.png
endif

web: all
	@tools/packages web
	@tools/build-web $(BUILD) $(JOBS) $(WEB_CMAKE_FLAGS)

drop-in:
	@tools/drop-in $(BUILD)/drop-in/wits

deb:
	@tools/packages build play deb
	@$(configure) -DWITS_BUILD_WINDOW=ON -DWITS_BUILD_SHARED=ON
	@$(compile) --target package

test:
	@tools/packages build test
	@$(configure) -DWITS_BUILD_TESTS=ON
	@$(compile)
	@tools/run-tests $(BUILD) $(JOBS)

bench:
	@tools/packages build bench
	@$(configure) -DWITS_BUILD_BENCH=ON
	@$(compile) --target wits-bench

lint:
	@tools/packages build play web test bench lint
	@tools/lint $(BUILD) $(JOBS)

format:
	@tools/packages lint
	@tools/sources | xargs clang-format -i

clean:
	rm -rf $(BUILD)
