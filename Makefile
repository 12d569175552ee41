# A thin front for CMake. `make` builds a toolkit root in build/. `make test` and `make demo` first
# install what is missing.
BUILD ?= build
JOBS ?= $(shell nproc)

.PHONY: all setup test demo bench clean
.NOTPARALLEL:

all: $(BUILD)/build.ninja
	@cmake --build $(BUILD) --parallel $(JOBS)

$(BUILD)/build.ninja:
	cmake -G Ninja -B $(BUILD) $(CMAKE_FLAGS)

setup:
	@scripts/setup
	@scripts/install-cccl || echo "Thrust, CUB and libcu++ are missing; the rest works without them."

test: setup all
	ctest --test-dir $(BUILD) --parallel $(JOBS) --output-on-failure --no-tests=error

demo: setup all
	$(BUILD)/bin/anywarp cc examples/render.cu -lpng -o $(BUILD)/render
	$(BUILD)/render $(BUILD)/render.png

bench: setup all
	bench/install-peers
	bench/compare --cc '$(BUILD)/bin/anywarp cc'
	bench/compare --cc '$(BUILD)/bin/anywarp cc' --dir bench/more
	$(BUILD)/bin/anywarp run --device cpu bench/libraries/libraries.cu

clean:
	rm -rf $(BUILD)
