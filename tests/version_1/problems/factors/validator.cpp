#include "judge.h"

std::string validate(int n) { return 2 <= n && n <= 1000 ? "" : "n must be between 2 and 1000"; }
