// The public API of @onceward/otel. Written by `npm run api`.

import { MeterProvider } from '@opentelemetry/api';
import { Tracer } from '@onceward/core';
import { TracerProvider } from '@opentelemetry/api';

export function openTelemetry(options?: OpenTelemetryOptions): Tracer;

export interface OpenTelemetryOptions {
    captureContent?: boolean;
    meterProvider?: MeterProvider;
    pending?: boolean;
    tracerProvider?: TracerProvider;
}
