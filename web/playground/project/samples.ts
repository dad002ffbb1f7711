// The examples and the tutorial's steps, which build_site.ts puts on the site.
import { fromZip } from "./archive";
import type { Project } from "./project";

export interface Sample {
  id: string;
  group: "Tutorial" | "Examples";
  title: string;
  summary: string;
  name: string;
  main: string;
}

declare const SAMPLES: Sample[];
export const samples = SAMPLES;

export async function download(address: string): Promise<Response> {
  const response = await fetch(address).catch(() => undefined);
  if (!response?.ok) throw new Error(`${address} could not be loaded. Check the connection, and try again.`);
  return response;
}

export async function loadSample(sample: Sample): Promise<Project> {
  const zip = await (await download(`samples/${sample.id}.zip`)).arrayBuffer();
  return fromZip(sample.name, new Uint8Array(zip), sample.main);
}
