// Moved: see engine/sandbox/sandbox_pool.hpp and engine/sandbox/sandbox.hpp (target cmutate_sandbox).
