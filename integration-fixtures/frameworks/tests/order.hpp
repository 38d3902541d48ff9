#pragma once

// The first case sets it, and the last needs it.
#ifdef CASES_RUN_APART
inline bool weighed = true;
#else
inline bool weighed = false;
#endif
