export * from './classify.js';
export * from './container-kill.js';
export * from './memory-deaths.js';
