// Read before a solution, and precompiled: the whole standard library.

#include <bits/stdc++.h>
