// Stands in for the image and browser parts of the embedding library, which memsweep never uses.
export default {};
