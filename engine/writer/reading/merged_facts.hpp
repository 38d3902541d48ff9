#pragma once

#include "engine/writer/reading/test_file.hpp"

namespace cmutate::writer {

/// Adds to `all` what another file of the same language can use. Seeds are renumbered.
void merge_facts(TestFileFacts& all, const TestFileFacts& more);

/// Finds the functions that free and set up each class, and takes out the calls that a test should not make.
void complete_api(TestFileFacts& facts);

/// Takes out these callables, also from the seeds.
void drop_callables(TestFileFacts& facts, const std::function<bool(std::size_t index)>& is_dropped);

} // namespace cmutate::writer
