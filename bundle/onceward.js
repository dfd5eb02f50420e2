#!/usr/bin/env node
import "./node_modules/@onceward/cli/bin/onceward.js";
