// Preloaded into install scripts. ONNX Runtime's downloads with https.get, which npm itself does not use.
import https from 'node:https';

https.get = (url) => {
  throw new Error(`Refused to download ${url}`);
};
