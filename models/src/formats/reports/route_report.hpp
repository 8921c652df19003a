#pragma once

#include <weft/analysis/route_plan.hpp>
