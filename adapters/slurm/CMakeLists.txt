cmutate_component(slurm SOURCES slurm_queue.cpp PUBLIC cmutate_ports PRIVATE cmutate_process llvm::LLVM)
