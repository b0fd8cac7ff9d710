// The precompiled header of the tests.
#include <gtest/gtest.h>

#include <iostream>
#include <random>

#include "library.hpp"
