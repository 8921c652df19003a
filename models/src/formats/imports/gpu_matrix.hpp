#pragma once

#include "formats/matrices/gpu_matrix.hpp"
