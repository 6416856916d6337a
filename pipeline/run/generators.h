// The table of generators.
#pragma once

#include "manifest/manifest.h"
#include "model/generator.h"

// `number` is from 1 to NEWEST_GENERATOR.
const Generator *generator_numbered(int number);
// The one that the manifest pins, or else the first.
const Generator *generator_of(const Manifest *manifest);
