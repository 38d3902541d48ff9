mutation: {operators: arithmetic}
