export const report = (value: unknown) => console.log(JSON.stringify(value));

export const failure = ({ code, message }) => ({ code, message });
