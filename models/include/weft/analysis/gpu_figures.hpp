#pragma once

#include <weft/analysis/metrics.hpp>
